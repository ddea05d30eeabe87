import type { Emit } from '../../shared/rpc/server';
import type { Phone } from '../device/phone';
import type { Gate } from '../gate/gate';
import { FrameValve } from './frame-valve';
import { TreeFollower } from './tree-follower';

/** One window's live view of one phone: its picture and its tree. */
export class PhoneView {
  readonly valve: FrameValve;
  readonly follower: TreeFollower;
  readonly close: () => void;

  constructor(phone: Phone, gate: Gate, emit: Emit) {
    this.follower = new TreeFollower(phone, (event) => emit('tree', event));
    this.valve = new FrameValve(
      (event) => emit('mirror', event),
      () => mirror.requestKeyFrame(),
    );
    const mirror = phone.openMirror((event) => {
      this.follower.hint(event);
      this.valve.pass(event);
    });
    const expectChange = (): void => this.follower.refresh();
    gate.on('input', expectChange);

    this.close = () => {
      gate.off('input', expectChange);
      mirror.close();
      this.follower.close();
    };
  }
}
