import type { DemoPhoneState } from '../../app/demo-worker';
import { unchanged } from './checks';
import { launch, type ScriptedStep, tap, type Template } from './template';

const SWITCHES = [
  ['Wi-Fi', 'Network & internet', 'global wifi_on'],
  ['Airplane mode', 'Network & internet', 'global airplane_mode_on'],
  ['Roaming', 'Network & internet', 'global data_roaming'],
  ['Bluetooth', 'Connected devices', 'global bluetooth_on'],
  ['Battery Saver', 'Battery', 'global low_power'],
  ['Do Not Disturb', 'Sound & vibration', 'global zen_mode'],
  ['Adaptive brightness', 'Display', 'system screen_brightness_mode'],
] as const;

function switchesOn({ settings }: DemoPhoneState): string[] {
  const isOn = (setting: string): boolean => {
    const [table, name] = setting.split(' ') as ['global' | 'system', string];
    return settings[table][name] === '1';
  };
  return SWITCHES.filter(([, , setting]) => isOn(setting)).map(([title]) => title);
}

/** The switches that differ from the start, so that flipping one too many fails. */
function flipped(end: DemoPhoneState, start: DemoPhoneState): string[] {
  const [before, after] = [switchesOn(start), switchesOn(end)];
  return SWITCHES.map(([title]) => title).filter((title) => before.includes(title) !== after.includes(title));
}

export const SETTINGS_TASKS: Template[] = [
  {
    name: 'open-app',
    tags: ['plain'],
    draw(random) {
      const app = random.pick(['Settings', 'Notes', 'Music', 'Gallery', 'Camera', 'Shop']);
      return {
        goal: `Open the ${app} app`,
        check: (end) => ({
          'the app in front': [end.foregroundPackage.match(/[a-z]+(?=\d*$)/)?.[0], app.toLowerCase()],
        }),
        solution: [tap(app)],
      };
    },
  },
  {
    name: 'flip-switch',
    tags: ['plain'],
    draw(random) {
      const [title, page, setting] = random.pick(SWITCHES);
      const was = random.below(2);
      return {
        goal: `Turn ${title} ${was ? 'off' : 'on'}`,
        settings: [`${setting} ${was}`],
        app: 'Settings',
        check: (end, start) => ({ 'the switches flipped': [flipped(end, start), [title]] }),
        solution: [tap(page), tap(title)],
      };
    },
  },
  {
    name: 'two-switches',
    tags: ['plain'],
    draw(random) {
      const [[first, firstPage, setting], [second, secondPage]] = [
        random.pick(SWITCHES.slice(0, 3)),
        random.pick(SWITCHES.slice(3)),
      ];
      return {
        goal: `In Settings, turn ${first} off and ${second} on`,
        settings: [`${setting} 1`],
        check: (end, start) => ({ 'the switches flipped': [flipped(end, start), [first, second]] }),
        solution: [launch('Settings'), tap(firstPage), tap(first), tap('Navigate up'), tap(secondPage), tap(second)],
      };
    },
  },
  {
    name: 'set-volume',
    tags: ['custom slider'],
    draw(random) {
      const value = random.pick([10, 15, 45, 55, 70, 85]);
      return {
        goal: `Set the media volume to ${value}% and save it`,
        app: 'Settings',
        check: (end) => ({ 'the saved volume': [end.apps.settings.mediaVolume, value] }),
        solution: [
          tap('Sound & vibration'),
          { on: { role: 'slider' }, step: { type: 'set_progress', value } },
          tap('Save'),
        ],
      };
    },
  },
  {
    name: 'already-set',
    tags: ['already met'],
    draw(random) {
      const [title, page, setting] = random.pick(SWITCHES);
      const checked = random.below(2) === 1;
      const criteria = [{ control: title, checked }];
      const finish: ScriptedStep = { step: { type: 'done', evidence: criteria } };
      return {
        goal: `Turn ${title} ${checked ? 'on' : 'off'}`,
        // The switch is not on the first screen, so the agent has to find it and then leave it alone.
        criteria,
        settings: [`${setting} ${Number(checked)}`],
        app: 'Settings',
        check: (end, start, { result, states }) => ({
          ...unchanged(end, start),
          'the switches flipped on the way': [[...new Set(states.flatMap((state) => flipped(state, start)))], []],
          'the outcome': [result?.outcome, 'completed'],
        }),
        solution: [tap(page), finish],
        nearMiss: [tap(page), tap(title), tap(title), finish],
      };
    },
  },
];
