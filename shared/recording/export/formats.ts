export const EXPORT_FORMATS = {
  html: { title: 'Web page', extension: '.html', about: 'One file that plays in a browser, offline.', isTest: false },
  archive: {
    title: 'Archive',
    extension: '.zip',
    about: 'The whole recording, for another Tapscope to import.',
    isTest: false,
  },
  mp4: { title: 'Uncut video', extension: '.mp4', about: 'The stored video as it is, with your voice.', isTest: false },
  demo: { title: 'Video', extension: '.mp4', about: 'For Slack, GitHub or a product page.', isTest: false },
  gif: { title: 'GIF', extension: '.gif', about: 'Small enough for a pull request.', isTest: false },
  guide: { title: 'Guide', extension: '.md', about: 'Markdown, with a marked picture for each step.', isTest: false },
  'click-through': {
    title: 'Click-through',
    extension: '.html',
    about: 'One offline page. The viewer taps the mark to go on.',
    isTest: false,
  },
  flow: { title: 'Flow', extension: '.yaml', about: 'A test to commit, edit and run in CI.', isTest: true },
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

/** Those that are cut and painted by shared/demo. The others hold the recording as it was made. */
export const DEMO_FORMATS = ['demo', 'gif', 'guide', 'click-through'] as const;
export type DemoFormat = (typeof DEMO_FORMATS)[number];

export function isDemoFormat(format: string): format is DemoFormat {
  return DEMO_FORMATS.some((name) => name === format);
}
