import { create } from 'zustand';
import { describeRule, type Rule } from '../../shared/agent/policy/rules/rule';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings';
import { api } from './connection';
import { attempt, notify } from './notices-store';

export const useSettings = create<Settings>(() => DEFAULT_SETTINGS);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function applyTheme(): void {
  const { theme } = useSettings.getState();
  document.documentElement.dataset.theme = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
}
systemIsDark.addEventListener('change', applyTheme);
useSettings.subscribe(applyTheme);
applyTheme();

export function takeSettings(settings: Settings): void {
  useSettings.setState(settings);
}

/** Keeps a rule for good, and says so. False if it could not be stored. */
export async function storeRule(rule: Rule): Promise<boolean> {
  const settings = await attempt(() => api.call('settings.changeRules', { add: [rule] }));
  if (settings) notify(`Saved in Settings: ${describeRule(rule)}.`, 'good');
  return settings !== undefined;
}

/** A change takes effect at once, and stays in effect for this window even if it cannot be stored. */
export async function changeSettings(change: Partial<Settings>): Promise<void> {
  useSettings.setState(change);
  await attempt(() => api.call('settings.change', { change }));
}
