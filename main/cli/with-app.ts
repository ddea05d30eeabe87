import type { Api } from '../../shared/api';
import { choosePhone } from '../../shared/device/choose-phone';
import type { PhoneId } from '../../shared/device/phones';
import { joinOpenApp, startOwnApp } from '../app/connection';

/** Runs `work` against the open app if there is one, to share its gate and read queue, and otherwise against a new one. */
export async function withApp<Result>(
  options: { alone?: boolean },
  work: (api: Api) => Promise<Result>,
): Promise<Result> {
  const connection = (options.alone ? undefined : await joinOpenApp()) ?? startOwnApp();
  try {
    return await work(connection.api);
  } finally {
    await connection.close();
  }
}

export function withPhone<Result>(
  options: { serial?: string; demo?: boolean },
  work: (api: Api, phone: PhoneId) => Promise<Result>,
): Promise<Result> {
  return withApp({ alone: options.demo }, async (api) =>
    work(api, await (options.demo ? api.call('phones.startDemo', {}) : choosePhone(api, options.serial))),
  );
}
