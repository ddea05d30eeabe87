import type { Priority } from '../system/log';
import type { System } from '../system/system';
import { isInstalledFor, OWNER, WORK_PROFILE } from '../system/users';
import type { View } from '../ui/view';
import { ACTION_MAIN, CATEGORY_DEFAULT, CATEGORY_HOME, CATEGORY_LAUNCHER, fullName, shortComponent } from './activity';
import type { Activity, App, Entry, Host, Intent } from './activity';
import { chooser, SYSTEM_APP, type Match } from './chooser';
import { newWindowId, Page } from './page';

const TOAST_MS = 2000;

export interface Task {
  id: number;
  app: App;
  pages: Page[];
  /** The user that it was last started for. Both copies of an app share one task and one state. */
  user?: number;
}

export type StartResult = 'cold' | 'warm' | 'resumed' | 'delivered' | 'unresolved' | 'no-such-class' | 'unexported';

/** The activity manager: the apps, their back stacks, and how an intent finds one. */
export class Tasks implements Host {
  readonly apps: App[] = [];
  /** When the page in front last changed. */
  switchedMs = -Infinity;
  toastShown: { text: string; untilMs: number } | undefined;
  /** The one in front is last. */
  private stack: Task[] = [];
  private readonly preferred = new Map<string, Match>();
  private nextTaskId = 100;

  constructor(readonly system: System) {}

  get front(): Task {
    return this.stack.at(-1)!;
  }

  get page(): Page {
    return this.front.pages.at(-1)!;
  }

  get userInFront(): number {
    return this.front.user ?? OWNER;
  }

  /** The latest first. */
  recent(): Task[] {
    return this.stack.filter((task) => this.launchable().includes(task.app)).reverse();
  }

  launchable(): App[] {
    return this.apps.filter((app) => app.entries.some((entry) => entry.category === CATEGORY_LAUNCHER));
  }

  /** Every activity that the intent fits. */
  query(intent: Intent): Match[] {
    const fits = (app: App, entry: Entry): boolean => {
      if (intent.className) return fullName(app.packageName, entry.name) === intent.className;
      const isMain = (intent.action ?? ACTION_MAIN) === ACTION_MAIN && !intent.data;
      if (!isMain) return entry.handles?.(intent) ?? false;
      return entry.category !== undefined && (intent.categories ?? []).every((each) => each === entry.category);
    };
    return this.apps
      .filter((app) => (intent.packageName ?? app.packageName) === app.packageName)
      .filter((app) => isInstalledFor(this.system, intent.user ?? OWNER, app.packageName))
      .flatMap((app) => app.entries.filter((entry) => fits(app, entry)).map((entry) => ({ app, entry })));
  }

  /**
   * As `query`, but only a link's verified app or the user's choice, where there is one. Several matches mean the
   * chooser. Verification counts only where DEFAULT is asked for, which a start does by itself and a query does not.
   */
  resolve(intent: Intent, asksDefault = intent.categories?.includes(CATEGORY_DEFAULT)): Match[] {
    const matches = this.query(intent);
    const host = /^https?:\/\/([^/?#]+)/.exec(intent.data ?? '')?.[1];
    const verified = matches.filter(({ entry }) => asksDefault && host && entry.verifiedHost === host);
    if (verified.length > 0) return verified;
    const preferred = this.preferred.get(choiceKey(matches));
    return preferred ? [preferred] : matches;
  }

  start(intent: Intent): StartResult {
    const matches = this.resolve(intent, true);
    const [match] = matches;
    if (!match) return intent.className ? 'no-such-class' : 'unresolved';
    if (match.entry.unexported) return 'unexported';
    if (matches.length === 1) return this.open(match, intent);
    this.present(
      SYSTEM_APP,
      chooser(matches, (chosen, always) => {
        if (always) this.preferred.set(choiceKey(matches), chosen);
        this.finish();
        this.open(chosen, intent);
      }),
    );
    return 'warm';
  }

  launch(packageName: string): StartResult {
    const user = isInstalledFor(this.system, OWNER, packageName) ? OWNER : WORK_PROFILE;
    return this.start({ action: ACTION_MAIN, categories: [CATEGORY_LAUNCHER], packageName, user });
  }

  goHome(): void {
    const home = this.stack.find((task) => task.app.entries[0]?.category === CATEGORY_HOME);
    home?.pages.splice(1);
    this.start({ action: ACTION_MAIN, categories: [CATEGORY_HOME] });
  }

  /** Brings an app's task to the front, with a new activity on top. */
  present(app: App, activity: Activity): void {
    this.bringToFront(app);
    this.push(activity);
  }

  push(activity: Activity): void {
    const { app, pages } = this.front;
    pages.at(-1)?.hideKeyboard();
    const page = new Page(app, activity);
    if (activity.focus) page.focus(activity.focus, Infinity, this.system.faults.has('keyboard-late'));
    pages.push(page);
    const component = shortComponent(app.packageName, page.className);
    this.system.log.write('I', 'ActivityTaskManager', `Displayed ${component} for user 0: +142ms`);
    this.switched();
  }

  finish(): void {
    const { app, pages } = this.front;
    if (pages.length > 1) pages.pop();
    else if (app.entries[0]?.category !== CATEGORY_HOME) this.removeTask(app.packageName);
    else return;
    this.switched();
  }

  /** Ends an app's top activity if it has this name, whether or not the app is in front. */
  close(app: App, name: string): void {
    const pages = this.stack.find((task) => task.app === app)?.pages;
    if (pages?.at(-1)?.activity.name !== name) return;
    if (this.front.app === app) this.finish();
    else if (pages.length > 1) pages.pop();
    else this.removeTask(app.packageName);
  }

  back(): void {
    const { page } = this;
    if (page.showsKeyboard) page.hideKeyboard();
    else if (page.dialog) page.dialog = undefined;
    else if (!page.activity.onBack?.()) this.finish();
  }

  removeTask(packageName: string): void {
    const wasInFront = this.front.app.packageName === packageName;
    this.stack = this.stack.filter((task) => task.app.packageName !== packageName);
    if (this.stack.length === 0) this.goHome();
    if (wasInFront) this.switched();
  }

  forceStop(packageName: string): void {
    this.system.log.write('I', 'ActivityManager', `Force stopping ${packageName} user=0: from pid 4001`);
    // Android closes a process's error dialogs when it dies.
    if (this.front.app.packageName === packageName) this.system.faults.delete('app-not-responding');
    for (const process of this.system.processes.named(packageName)) process.end();
    this.apps.find((app) => app.packageName === packageName)?.onForceStop?.();
    this.removeTask(packageName);
  }

  log(priority: Priority, tag: string, message: string): void {
    this.system.log.write(priority, tag, message, this.frontPid);
  }

  /** Android shows no dialog for an app's first crash. */
  crash(trace: string): void {
    const { frontPid, frontComponent } = this;
    const { packageName } = this.front.app;
    const { log, processes } = this.system;
    this.log('E', 'AndroidRuntime', `FATAL EXCEPTION: main\nProcess: ${packageName}, PID: ${frontPid}\n${trace}`);
    log.write('W', 'ActivityTaskManager', `  Force finishing activity ${frontComponent}`);
    log.write('I', 'ActivityManager', `Process ${packageName} (pid ${frontPid}) has died: fg  TOP`);
    for (const process of processes.named(packageName)) process.end();
    this.removeTask(packageName);
  }

  logNotResponding(): void {
    const { frontPid, frontComponent } = this;
    const reason = `Input dispatching timed out (${frontComponent} (server) is not responding. Waited 5001ms for MotionEvent)`;
    const report = `ANR in ${this.front.app.packageName} (${frontComponent})\nPID: ${frontPid}\nReason: ${reason}`;
    this.system.log.write('E', 'ActivityManager', report);
  }

  showDialog(render: () => View): void {
    this.page.hideKeyboard();
    this.page.dialog = { windowId: newWindowId(), render };
  }

  dismissDialog(): void {
    this.page.dialog = undefined;
  }

  hideKeyboard(): void {
    this.page.hideKeyboard();
  }

  toast(text: string): void {
    this.toastShown = { text, untilMs: performance.now() + TOAST_MS };
  }

  private get frontPid(): number | undefined {
    return this.system.processes.named(this.front.app.packageName)[0]?.pid;
  }

  private get frontComponent(): string {
    return shortComponent(this.front.app.packageName, this.page.className);
  }

  private open({ app, entry }: Match, intent: Intent): StartResult {
    const wasInFront = this.stack.at(-1)?.app === app;
    const wasRunning = this.system.processes.named(app.packageName).length > 0;
    const { pages } = Object.assign(this.bringToFront(app), { user: intent.user });
    if (pages.length > 0 && entry.category && !entry.handles?.(intent)) {
      if (!wasInFront) this.switched();
      return wasInFront && pages.length === 1 ? 'delivered' : 'resumed';
    }
    const activity = entry.open(intent);
    const replaces = pages.at(-1)?.activity.name === activity.name;
    if (replaces) pages.pop();
    this.push(activity);
    if (replaces) return wasInFront ? 'delivered' : 'resumed';
    return wasRunning ? 'warm' : 'cold';
  }

  private bringToFront(app: App): Task {
    const task = this.stack.find((each) => each.app === app) ?? { id: this.nextTaskId++, app, pages: [] };
    if (this.stack.at(-1) !== task) this.stack.at(-1)?.pages.at(-1)?.hideKeyboard();
    this.stack = [...this.stack.filter((each) => each !== task), task];
    const { processes } = this.system;
    if (app !== SYSTEM_APP && processes.named(app.packageName).length === 0) {
      const id = 100 + this.apps.indexOf(app);
      const { pid } = processes.start([app.packageName], `u0_a${id}`);
      this.system.log.write('I', 'ActivityManager', `Start proc ${pid}:${app.packageName}/u0a${id} for top-activity`);
    }
    return task;
  }

  private switched(): void {
    this.switchedMs = performance.now();
    this.system.display.changed.emit();
  }
}

function choiceKey(matches: Match[]): string {
  return matches.map(({ app }) => app.packageName).join();
}
