import type { View } from '../ui/view';
import { column, label, textButton } from '../ui/widgets';
import type { Tasks } from './tasks';

/** The system's dialog about the app in front, when that has hung. */
export function notResponding(tasks: Tasks): View {
  const { app } = tasks.page;
  const wait = (): void => void tasks.system.faults.delete('app-not-responding');
  const close = (): void => {
    wait();
    tasks.forceStop(app.packageName);
  };
  return column(
    { padding: 24 },
    label(`${app.label} isn't responding`, { size: 20 }, { id: 'alertTitle', margin: [0, 0, 0, 12] }),
    textButton('Close app', { id: 'aerr_close', onTap: close }),
    textButton('Wait', { id: 'aerr_wait', onTap: wait }),
  );
}
