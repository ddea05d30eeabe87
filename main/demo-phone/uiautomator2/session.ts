import delay from 'delay';
import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../shared/errors';
import { centreOf } from '../../../shared/geometry';
import { descendantsOf, type AxNode } from '../accessibility/node';
import type { Handset } from '../handset';
import { INJECTION_REFUSED } from '../system/input';
import { KEY } from '../system/keys';
import type { Process } from '../system/processes';
import { NAVIGATION_BAR_DP } from '../ui/theme';
import { DriverError } from './errors';
import { DEFAULT_SETTINGS, elementsUnder, selectByXpath, toastElement, windowElement } from './source';
import type { SourceElement } from './source';

export const NO_SUCH_ELEMENT = 'An element could not be located on the page using the given search parameters';

/** A WebDriver session: its settings, and the elements that it has handed out. */
export class Session {
  readonly id = randomUUID();
  readonly settings = { ...DEFAULT_SETTINGS };
  private readonly nodeKeys = new Map<string, string>();

  constructor(
    private readonly handset: Handset,
    private readonly server: Process,
  ) {}

  async source(): Promise<SourceElement> {
    const { system, screen } = this.handset;
    const { waitForIdleTimeout, enableMultiWindows } = this.settings;
    const { signal } = this.server;
    // A screen that is never idle only delays this reader.
    if (system.faults.has('idle-timeout') || screen.isNeverIdle())
      await system.take(signal, waitForIdleTimeout, Math.min(waitForIdleTimeout, 100));
    else if (screen.busyForMs() > 0 && waitForIdleTimeout > 0)
      await delay(Math.min(waitForIdleTimeout, screen.busyForMs()), { signal });
    await system.take(signal, 120);

    const isRootless = system.faults.has('null-root');
    if (isRootless && !enableMultiWindows) {
      await system.take(signal, 10_000, 100);
      const message = 'Timed out after 10012ms waiting for the root AccessibilityNodeInfo in the active window.';
      throw new DriverError('unknown error', message);
    }
    system.lastCaptureMs = performance.now();
    // Asked for every window, the server leaves out one whose root is null, and says nothing.
    const windows = screen.windows().filter(({ active }) => (active ? !isRootless : enableMultiWindows));
    const children = windows.map((window, at) => windowElement(window, at, this.settings));
    const toast = screen.toast();
    if (toast) children.push(toastElement(toast, children.length));
    const { rotation, size, pxPerDp } = system.display;
    const height = size.height - Math.round(NAVIGATION_BAR_DP * pxPerDp);
    return {
      tag: 'hierarchy',
      attributes: { index: 0, class: 'hierarchy', rotation, width: size.width, height },
      children,
    };
  }

  /** Gives the ids of the elements found. */
  async find(strategy: string, selector: string): Promise<string[]> {
    const source = await this.source();
    const tests: Record<string, (node: AxNode) => boolean> = {
      id: (node) => [selector, `${node.packageName}:id/${selector}`].includes(node.resourceId ?? '\0'),
      'accessibility id': (node) => node.description === selector,
      'class name': (node) => node.className === selector,
    };
    if (strategy !== 'xpath' && !Object.hasOwn(tests, strategy)) {
      throw new DriverError('invalid selector', `The demo phone has no locator strategy '${strategy}'`);
    }
    try {
      const found =
        strategy === 'xpath'
          ? selectByXpath(source, selector)
          : elementsUnder(source).filter(({ node }) => node && tests[strategy]!(node));
      return found.flatMap(({ node }) => (node ? this.remember(node) : []));
    } catch (error) {
      throw new DriverError('invalid selector', messageOf(error));
    }
  }

  remember(node: AxNode): string {
    const id = randomUUID();
    this.nodeKeys.set(id, node.key);
    return id;
  }

  element(id: string): AxNode {
    if (!this.nodeKeys.has(id))
      throw new DriverError(
        'no such element',
        `The element identified by '${id}' is not present in the cache or has expired.`,
      );
    const node = this.everyNode().find(({ key }) => key === this.nodeKeys.get(id));
    if (!node)
      throw new DriverError('stale element reference', 'The referenced element is no longer attached to the DOM');
    return node;
  }

  focused(): AxNode {
    const node = this.everyNode().find((each) => each.focused);
    if (!node) throw new DriverError('no such element', NO_SUCH_ELEMENT);
    return node;
  }

  /** Sets a slider, or appends to a field. Text that ends in a backslash and an n also presses Enter, and keeps those two characters. */
  sendKeys({ range, editing, hint, text: shown = '' }: AxNode, text: string, replace: boolean): void {
    const { input, system } = this.handset;
    if (range) {
      const value = text.trim() ? Number(text) : NaN;
      if (Number.isNaN(value)) throw new DriverError('invalid argument', `Cannot convert '${text}' to float`);
      return input.perform({ input: 'set_progress', value }, () => range.setProgress(value));
    }
    if (!editing) {
      throw new DriverError(
        'invalid element state',
        `Cannot set the element to '${text}'. Did you interact with the correct element?`,
      );
    }
    const pressesEnter = text.endsWith('\\n');
    // To append, the server reads the field (a password as bullets), clears it and reads it again. If anything shows
    // then, as a hint does, it takes the first text for a hint too, and drops it.
    const whole = (replace || hint ? '' : shown) + text;
    system.log.write('D', 'appium', `Sending text to element: ${whole}`, this.server.pid);
    input.perform({ input: 'set_text', text: whole }, () => editing.setText(whole));
    if (pressesEnter) this.press(KEY.ENTER);
  }

  click(node: AxNode): void {
    this.requireInjection();
    this.handset.input.tap(centreOf(node.bounds));
  }

  press(code: number, meta = 0): void {
    this.requireInjection();
    this.handset.input.key(code, meta);
  }

  private requireInjection(): void {
    if (this.handset.system.faults.has('blocked-input')) {
      throw new DriverError('unknown error', `java.lang.SecurityException: ${INJECTION_REFUSED}`);
    }
  }

  private everyNode(): AxNode[] {
    return this.handset.screen.windows().flatMap((window) => descendantsOf(window.root()));
  }
}
