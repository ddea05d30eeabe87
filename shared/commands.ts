/** What the menus, the shortcuts and the help sheet offer. `Mod` is Command on macOS and Control elsewhere. */
export const COMMANDS = {
  open: { menu: 'File', title: 'Open capture…', keys: 'Mod+O' },
  save: { menu: 'File', title: 'Save capture…', keys: 'Mod+S' },
  screenshot: { menu: 'File', title: 'Save screenshot…', keys: 'Mod+Shift+S' },
  settings: { menu: 'File', title: 'Settings…', keys: 'Mod+,' },
  find: { menu: 'View', title: 'Find a node', keys: 'Mod+F' },
  runs: { menu: 'View', title: 'Switch between Inspect and Runs', keys: 'Mod+J' },
  agentPane: { menu: 'View', title: 'Collapse or open the Agent pane', keys: 'Mod+B' },
  freeze: { menu: 'View', title: 'Freeze picture and tree, or go back to live', keys: 'Mod+P' },
  connect: { menu: 'Phone', title: 'Connect a phone…', keys: 'Mod+K' },
  demo: { menu: 'Phone', title: 'Open the demo phone', keys: '' },
  resetDemo: { menu: 'Phone', title: 'Reset the demo phone', keys: '' },
  closePhone: { menu: 'Phone', title: 'Close this phone', keys: '' },
  toggleMode: { menu: 'Phone', title: 'Switch between Inspect and Control', keys: 'Mod+E' },
  refresh: { menu: 'Phone', title: 'Read the tree again', keys: 'Mod+U' },
  launch: { menu: 'Phone', title: 'Launch an app or open a link…', keys: 'Mod+G' },
  doctor: { menu: 'Phone', title: 'Doctor…', keys: '' },
  record: { menu: 'Phone', title: 'Record what you do by hand, or end that', keys: 'Mod+Shift+E' },
  narrate: { menu: 'Phone', title: 'Narrate recordings with the microphone', keys: '' },
  approve: { menu: 'Agent', title: 'Approve the waiting step', keys: 'Mod+Enter' },
  hold: { menu: 'Agent', title: 'Hold', keys: 'Mod+.' },
  stop: { menu: 'Agent', title: 'Stop the run', keys: 'Mod+Shift+X' },
  memory: { menu: 'Agent', title: 'Memory…', keys: '' },
  log: { menu: 'Help', title: 'Show log', keys: '' },
  help: { menu: 'Help', title: 'Keyboard shortcuts', keys: 'Mod+/' },
} as const;

export type CommandName = keyof typeof COMMANDS;
