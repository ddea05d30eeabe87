import type { Socket } from 'node:net';
import type { Point } from '../../../shared/geometry';
import { readExactly } from '../adb/wire';
import type { Handset } from '../handset';
import type { Touch } from '../screen/screen';
import { INJECTION_REFUSED } from '../system/input';
import { isTypeable, KEY } from '../system/keys';
import type { Logger } from './logger';
import { ServerException, type ScrcpyOptions } from './options';
import type { VideoChannel } from './video';

const TOUCH_ACTIONS: (Touch['action'] | undefined)[] = ['down', 'up', 'move', 'cancel'];
/** Letters that scrcpy types as a dead key and a letter. */
const ACCENTED = /^[a-z][\u0300-\u0303\u0308]$/i;
const REFUSAL_LOG_INTERVAL_MS = 3000;

/** The control socket. Message layouts follow scrcpy 3.3.4's ControlMessageReader; integers are big-endian. */
export class ControlChannel {
  private refusalLoggedMs = -Infinity;
  private isSettingClipboard = false;
  private firstPointer: bigint | undefined;

  constructor(
    private readonly handset: Handset,
    private readonly options: ScrcpyOptions,
    private readonly socket: Socket,
    private readonly log: Logger,
    private readonly video: VideoChannel | undefined,
  ) {}

  /** Rejects when the socket ends or a message makes no sense. */
  async run(signal: AbortSignal): Promise<never> {
    const { system } = this.handset;
    if (this.options.power_on && !system.display.awake && this.mayInject()) system.display.wake();
    if (this.options.clipboard_autosync) {
      system.clipboardChanged.add(() => this.isSettingClipboard || this.sendClipboard(), signal);
    }
    for (;;) await this.handle((await this.read(1))[0]!);
  }

  private async handle(type: number): Promise<void> {
    const { input, system, tasks } = this.handset;
    switch (type) {
      case 0: {
        const body = await this.read(13);
        if (body[0] === 0 && this.mayInject()) input.key(body.readInt32BE(1), body.readInt32BE(9));
        return;
      }
      case 1:
        return this.type(await this.readText(4));
      case 2: {
        const body = await this.read(31);
        const action = TOUCH_ACTIONS[body[0]!];
        const point = this.pointOf(body.subarray(9));
        const pointer = body.readBigInt64BE(1);
        if (action === 'down') this.firstPointer ??= pointer;
        const isSecond = pointer !== this.firstPointer;
        if (action === 'up' && !isSecond) this.firstPointer = undefined;
        if (action && point && this.mayInject()) input.touch({ action, point, timeMs: performance.now(), isSecond });
        return;
      }
      case 3: {
        const body = await this.read(20);
        const point = this.pointOf(body);
        if (point && this.mayInject()) input.scroll(point, body.readInt16BE(12) / 2048, body.readInt16BE(14) / 2048);
        return;
      }
      case 4:
        if ((await this.read(1))[0] === 0 && this.mayInject()) input.key(system.display.awake ? KEY.BACK : KEY.POWER);
        return;
      case 8: {
        const copyKey = [undefined, KEY.COPY, KEY.CUT][(await this.read(1))[0]!];
        if (copyKey && this.mayInject()) input.key(copyKey);
        if (!this.options.clipboard_autosync && system.clipboard) this.sendClipboard();
        return;
      }
      case 9:
        return this.setClipboard(await this.read(9), await this.readText(4));
      case 10:
        // The panel goes dark, but the phone stays awake and the video goes on.
        return void (await this.read(1));
      case 11:
        return system.display.update({ rotation: system.display.rotation % 2 === 0 ? 1 : 0 });
      case 16:
        return void tasks.launch((await this.readText(1)).replace(/^\+/, ''));
      case 17:
        this.log('info', 'Video capture reset');
        return this.video?.restart();
      // The notification shade and the hardware keyboard's settings, which this phone does not have.
      case 5:
      case 6:
      case 7:
      case 15:
        return;
      default:
        throw new ServerException(
          `com.genymobile.scrcpy.control.ControlProtocolException: Unknown event type: ${type}`,
        );
    }
  }

  private type(text: string): void {
    let typed = '';
    for (const unit of text.split('')) {
      if ((isTypeable(unit) || ACCENTED.test(unit.normalize('NFD'))) && this.mayInject()) typed += unit;
      else this.log('warn', `Could not inject char u+${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    }
    if (typed) this.handset.input.text(typed);
  }

  /** u64 sequence, u8 paste. The acknowledgement comes whether or not anything was pasted. */
  private setClipboard(head: Buffer, text: string): void {
    this.isSettingClipboard = true;
    this.handset.system.setClipboard(text);
    this.isSettingClipboard = false;
    this.log('info', 'Device clipboard set');
    if (head[8] && this.mayInject()) this.handset.input.key(KEY.PASTE);
    if (head.readBigUInt64BE() !== 0n) this.socket.write(Buffer.concat([Buffer.of(1), head.subarray(0, 8)]));
  }

  private sendClipboard(): void {
    const text = Buffer.from(this.handset.system.clipboard);
    const head = Buffer.alloc(5);
    head.writeUInt32BE(text.length, 1);
    this.socket.write(Buffer.concat([head, text]));
  }

  /** i32 x, i32 y, u16 width, u16 height. Undefined when the size is not the video's. */
  private pointOf(position: Buffer): Point | undefined {
    const [x, y] = [position.readInt32BE(0), position.readInt32BE(4)];
    if (!this.video) return [x, y];
    const { width, height } = this.video.size;
    const named = `${position.readUInt16BE(8)}x${position.readUInt16BE(10)}`;
    if (named !== `${width}x${height}`) {
      this.log('verbose', `Ignore positional event generated for size ${named} (current size is ${width}x${height})`);
      return undefined;
    }
    const display = this.handset.system.display.size;
    return [Math.trunc((x * display.width) / width), Math.trunc((y * display.height) / height)];
  }

  private mayInject(): boolean {
    if (!this.handset.system.faults.has('blocked-input')) return true;
    if (performance.now() - this.refusalLoggedMs >= REFUSAL_LOG_INTERVAL_MS) {
      this.refusalLoggedMs = performance.now();
      this.log('error', INJECTION_REFUSED);
      this.log(
        'error',
        'Make sure you have enabled "USB debugging (Security Settings)" and then rebooted your device.',
      );
    }
    return false;
  }

  private read(length: number): Promise<Buffer> {
    return readExactly(this.socket, length);
  }

  private async readText(lengthBytes: number): Promise<string> {
    return (await this.read((await this.read(lengthBytes)).readUIntBE(0, lengthBytes))).toString();
  }
}
