import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { startDemoPhone, type DemoPhone, type DemoPhoneOptions, type InputRecord } from '../../../main/demo-phone';
import type { RawNode } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { centreOf } from '../../../shared/geometry';

export const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

export async function readToEnd(socket: Socket) {
  return Buffer.concat(await socket.toArray());
}

/** Speaks adb's protocol to a demo phone, with none of the product's client code. */
export class Driver {
  constructor(
    readonly phone: DemoPhone,
    readonly inputs: InputRecord[],
  ) {}

  /** Sends requests on one connection, and throws the server's words if it refuses one. */
  async request(...services: string[]) {
    const socket = connect(this.phone.port, '127.0.0.1');
    await once(socket, 'connect');
    socket.on('error', () => socket.destroy());
    for (const service of services) {
      socket.write(Buffer.byteLength(service).toString(16).padStart(4, '0') + service);
      await once(socket, 'readable');
      const status = String(socket.read(4));
      if (status !== 'OKAY') throw new Error((await readToEnd(socket)).toString().slice(4));
    }
    return socket;
  }

  async host(service: string) {
    return (await readToEnd(await this.request(service))).toString().slice(4);
  }

  open(service: string) {
    return this.request(`host:transport:${this.phone.serial}`, service);
  }

  async bytes(command: string) {
    return readToEnd(await this.open(`exec:${command}`));
  }

  async sh(command: string) {
    return (await this.bytes(command)).toString();
  }

  async nodes() {
    return parseCapture(await this.sh('uiautomator dump /dev/tty')).nodes;
  }

  async texts() {
    return (await this.nodes()).flatMap((node) => [node.text, node.description]).filter(Boolean);
  }

  /** By its text, description or id. */
  async find(name: string, nth = 0): Promise<RawNode> {
    const nodes = await this.nodes();
    const node = nodes.filter((each) => [each.text, each.description, each.resourceId.split('/')[1]].includes(name))[
      nth
    ];
    if (!node)
      throw new Error(
        `No "${name}" among: ${nodes
          .map((each) => each.text || each.description)
          .filter(Boolean)
          .join(' | ')}`,
      );
    return node;
  }

  async tap(...names: string[]) {
    for (const name of names) await this.tapNode(await this.find(name));
  }

  async tapNode(node: RawNode) {
    await this.sh(`input tap ${centreOf(node.bounds).join(' ')}`);
  }
}

/** A phone that lasts for one test. A concurrent test passes its context. */
export async function drive(options: Partial<DemoPhoneOptions> = {}, context = { onTestFinished }) {
  const inputs: InputRecord[] = [];
  const phone = await startDemoPhone({ port: 0, onInput: (input) => inputs.push(input), ...options });
  context.onTestFinished(() => phone.close());
  return new Driver(phone, inputs);
}
