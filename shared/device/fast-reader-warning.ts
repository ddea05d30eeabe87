/** What a user must have been told before the fast reader is installed or started. */
export const FAST_READER_WARNING =
  "The fast reader is Appium's UiAutomator2 server, two apps that are installed on the phone. While it runs, it " +
  "listens there with no authentication: anyone on the phone's network could see and control the phone.";
