export const EXPORT_FORMATS = {
  html: { title: 'Web page', extension: '.html', about: 'One file that plays in a browser, offline.', isTest: false },
  archive: {
    title: 'Archive',
    extension: '.zip',
    about: 'The whole recording, for another Tapscope to import.',
    isTest: false,
  },
  mp4: { title: 'Video', extension: '.mp4', about: 'An MP4, with your voice if you narrated.', isTest: false },
  maestro: {
    title: 'Maestro flow',
    extension: '.yaml',
    about: 'With an assertion for each verified step.',
    isTest: true,
  },
  appium: {
    title: 'Appium test',
    extension: '.e2e.js',
    about: 'For WebdriverIO, with an assertion for each verified step.',
    isTest: true,
  },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
