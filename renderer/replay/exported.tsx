import '../platform/no-eval';
import '../ui/tokens.css';
import '../ui/base.css';
import { createRoot } from 'react-dom/client';
import { damaged } from '../../shared/recording/format';
import type { Recording } from '../../shared/recording/recording';
import type { Source } from '../../shared/recording/source';
import { fromBase64 } from '../../shared/saved/base64';
import { showStep } from './playback-store';
import { Player } from './Player';

// This is the script of an exported page. The page has the recording and each of its files in an element.

const textOf = (id: string): string | undefined => document.getElementById(id)?.textContent;

const source: Source = {
  recording: JSON.parse(textOf('recording') ?? '') as Recording,
  read(file) {
    const bytes = fromBase64(textOf(file) ?? '?');
    return bytes ? Promise.resolve(bytes) : Promise.reject(damaged(`${file} is missing`));
  },
};

document.documentElement.dataset.theme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
// A test report links to the step that failed, as `#step-4`.
const { steps } = source.recording;
showStep(steps.find(({ number }) => location.hash === `#step-${number}`) ?? steps[0]);
createRoot(document.getElementById('root')!).render(
  <main className="exported">
    <Player source={source} />
  </main>,
);
