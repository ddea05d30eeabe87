import { version } from '../../package.json';
import { ADB_SERVER, type PhoneId } from '../../shared/device/phones';
import type { Channel } from '../../shared/rpc/channel';
import { emitterFor, type Handlers, serveApi } from '../../shared/rpc/server';
import { openScreenFile } from '../../shared/saved/saved-capture';
import type { Settings } from '../../shared/settings';
import { mcpLaunch } from '../mcp/launch';
import { readScreenFile } from '../storage/capture-file';
import type { App } from './app';
import type { DemoRequest } from './demo-worker';
import { doctorHandlers } from './doctor-handlers';
import { flowHandlers } from './flow-handlers';
import { PhoneView } from './phone-view';
import { readingHandlers } from './reading-handlers';
import { recordingHandlers } from './recording-handlers';
import { reportHandlers } from './report-handlers';
import { runHandlers } from './run-handlers';

/** Serves `api.ts` to one window, tab or command. Whatever it started ends when its channel closes. */
export function connect(app: App, channel: Channel): void {
  const { hub, models, keys, memory } = app;
  const emit = emitterFor(channel);
  const client = {};
  const runs = runHandlers(app, client, emit);
  const recordings = recordingHandlers(app, client, emit);
  const flows = flowHandlers(app, emit);
  let view: PhoneView | undefined;
  const closeView = (): void => {
    view?.close();
    view = undefined;
  };

  const tellDriver = (phone: PhoneId): void => {
    const gate = app.gate(phone);
    const other = gate.othersRun(client);
    emit('driver', { phone, other, own: other ? undefined : gate.session?.snapshot() });
  };
  const tellRecording = (phone: PhoneId): void => emit('recording', { phone, now: app.recordingManager.now(phone) });

  const handlers: Handlers = {
    ...runs.handlers,
    ...recordings.handlers,
    ...flows.handlers,
    ...readingHandlers(app, client),
    ...reportHandlers(app),
    ...doctorHandlers(app, client, emit),

    'app.hello': () => {
      app.windows.add(client, tellDriver);
      const phones = hub.list();
      // After the answer, so that the window is listening.
      setTimeout(() => phones.phones.forEach(({ id }) => [tellDriver, tellRecording].forEach((tell) => tell(id))));
      app.recordingManager.off('change', tellRecording).on('change', tellRecording);
      return { version, settings: app.settings.current, phones, open: app.open, warnings: app.warnings };
    },
    'settings.change': ({ change }) => app.changeSettings(change),
    'settings.changeRules': (change) => {
      const settings = app.settings.changeRules(change);
      app.emit('settings', settings);
      return settings;
    },
    'log.read': () => ({ path: app.log.path, text: app.log.read() }),
    'files.read': async ({ path }) => {
      const file = await readScreenFile(path);
      // The page may be showing text from any app, so it is never given a way to read other files.
      openScreenFile(file);
      return file;
    },
    'files.keep': ({ key, bytes }) => app.keptFiles.keep(key, bytes),
    'files.kept': ({ key }) => ({ bytes: app.keptFiles.get(key) }),

    'mcp.launch': () => mcpLaunch(app.env),

    'phones.startDemo': async ({ reset }) => {
      const { phone, worker } = await app.startDemo();
      if (reset) worker.postMessage({ reset } satisfies DemoRequest);
      return phone;
    },
    'phones.followAdb': () => app.followAdb().then(() => hub.list()),
    'phones.choose': ({ serial }) => hub.choose(serial).id,
    'phones.pair': ({ address, code }, signal) => hub.pair(ADB_SERVER, address, code, signal),
    'phones.connect': ({ address }, signal) => hub.connect(ADB_SERVER, address, signal),

    'view.open': ({ phone }) => {
      closeView();
      view = new PhoneView(hub.phone(phone), app.gate(phone), emit);
    },
    'view.close': () => {
      // A recording by hand must not go on where its window no longer shows it.
      if (view) app.recordingManager.endAllOf(client);
      closeView();
    },
    'view.shown': ({ count }) => view?.valve.shown(count),
    'view.resetVideo': () => view?.valve.reset(),
    'view.refresh': () => view?.follower.refresh(),

    'phone.apps': ({ phone }, signal) => hub.phone(phone).facts.apps(signal),
    'phone.system': ({ phone }, signal) => hub.phone(phone).facts.system(signal),
    'phone.pull': ({ phone, path }, signal) => hub.phone(phone).facts.pull(path, signal),
    'phone.reader': async ({ phone, action }, signal) => {
      await hub.phone(phone).fastReader[action](signal);
      // Whoever pressed Release is about to start another tool, which a dump begun now would hold up.
      if (action !== 'release') view?.follower.refresh();
    },
    'phone.input': ({ phone, input }) => app.gate(phone).input(client, input),
    'phone.act': ({ phone, captureId, step }, signal) => app.gate(phone).act(client, captureId, step, signal),
    'phone.takeOver': ({ phone }) => {
      if (app.gate(phone).othersRun(client)) app.recordingManager.passToHand(phone, client);
      return app.gate(phone).takeOver();
    },
    'phone.setPace': ({ phone, pace }) => app.gate(phone).setPace(pace),
    'phone.pauseForTouch': ({ phone }) => app.gate(phone).session?.pauseForTouch(),
    'phone.hold': ({ phone, isHolding }) => app.gate(phone).setPace(isHolding ? 'paused' : 'run'),
    'phone.setApproval': ({ phone, approval }) => app.gate(phone).session?.setApproval(approval),
    'phone.changeRules': ({ phone, ...change }) => app.gate(phone).session?.changeRules(change),
    'phone.instruct': ({ phone, text }) => app.gate(phone).session?.noteUser('instruction', text),
    'phone.setCriteria': ({ phone, ...criteria }) => app.gate(phone).session?.setCriteria({ ...criteria, by: 'user' }),
    'phone.answer': ({ phone, request, answer }) => app.gate(phone).answer(request, answer),
    'phone.review': ({ phone, ticket, review }) => app.gate(phone).answer(ticket, review),

    'model.decide': ({ prompt, model }, signal) => models.decide(prompt, signal, model),
    'model.list': ({ model, key }, signal) => models.list(model, signal, key),
    'model.test': ({ model, key }, signal) => models.test(model, signal, key),
    'vision.locate': ({ picture, description }, signal) => models.locate(picture, description, signal),
    'vision.answer': ({ picture, question }, signal) => models.answer(picture, question, signal),
    'vision.difference': ({ before, after }) => models.difference(before, after),
    'keys.source': async ({ url, use }) => (await keys.find(url, use)).source,
    'keys.set': ({ url, key }) => keys.set(url, key),
    'secrets.hide': ({ value }) => app.secrets.add(value),

    'memory.read': () => memory.read(),
    'memory.write': ({ base, text }) => memory.write(base, text),
    'memory.accept': (note) => memory.accept(note),
  };

  const stopPhones = hub.onChange((list) => emit('phones', list));
  const tellSettings = (settings: Settings): void => emit('settings', settings);
  app.on('settings', tellSettings);
  serveApi(channel, handlers, () => {
    closeView();
    app.windows.remove(client);
    runs.endAll();
    recordings.endAll();
    flows.close();
    app.recordingManager.off('change', tellRecording);
    stopPhones();
    app.off('settings', tellSettings);
  });
}
