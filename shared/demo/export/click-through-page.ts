import { COLORS } from '../style';

/** One column at a phone's width. With more room, the words go beside the phone. */
export const STYLE = `
* { box-sizing: border-box; margin: 0 }
[hidden] { display: none !important }
body { background: ${COLORS.paper}; color: ${COLORS.ink}; font: 16px/1.35 Roboto, system-ui, sans-serif; overflow-wrap: anywhere;
  display: grid; height: 100dvh; grid-template: auto auto minmax(240px, 1fr) auto / minmax(0, 1fr) }
main, section { display: contents }
h1 { grid-area: 1 / 1; padding: 12px 16px 0; color: ${COLORS.muted}; font-size: 14px; font-weight: 500 }
header { grid-area: 2 / 1; padding: 6px 16px 12px }
h2 { display: flex; gap: .55em; align-items: baseline; font-size: 19px; outline: 0 }
h2 b { flex: none; min-width: 1.6em; border-radius: 1em; background: ${COLORS.accent}; color: #fff; font-size: .85em; line-height: 1.6; text-align: center }
section:last-child h2 b { background: ${COLORS.good} }
header p { margin-top: .4em; color: ${COLORS.muted}; font-size: 14px }
.stage { grid-area: 3 / 1; display: grid; place-items: center; padding: 20px; container-type: size; background: ${COLORS.accent} }
.phone { position: relative; width: min(100cqw, 100cqh * var(--ratio)); aspect-ratio: var(--ratio); border-radius: 2.6cqmax;
  box-shadow: 0 0 0 1.2cqmax ${COLORS.bezel}, 0 0 0 calc(1.2cqmax + 1px) ${COLORS.rim} }
.phone img { display: block; width: 100%; height: 100%; border-radius: inherit }
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer }
button:focus-visible { outline: 3px solid ${COLORS.ink}; outline-offset: 2px }
.spot { position: absolute; translate: -50% -50%; min-width: 28px; min-height: 28px; border-radius: 10px; animation: pulse 1.5s infinite }
.spot::after { content: ''; position: absolute; inset: -10px }
.spot.labelled { left: 50%; top: 86%; padding: 10px 18px; border-radius: 2em; background: ${COLORS.mark}; color: #fff; font-weight: 700; white-space: nowrap }
.missed .spot { animation-duration: .35s }
@keyframes pulse { from { box-shadow: 0 0 0 0 ${COLORS.mark}99 } to { box-shadow: 0 0 0 16px ${COLORS.mark}00 } }
@media (prefers-reduced-motion) { .spot { animation: none } }
nav { grid-area: 4 / 1; display: flex; align-items: center; justify-content: space-between; gap: 12px; padding: 8px 16px; color: ${COLORS.muted}; font-size: 14px }
nav button { padding: 10px 16px; border-radius: 2em; background: ${COLORS.tint}; color: ${COLORS.ink}; font-weight: 500 }
nav button:disabled { opacity: .4; cursor: default }
@media (min-width: 760px) {
  body { grid-template: 1fr auto 1fr / minmax(0, 5fr) minmax(0, 6fr) }
  h1, header, nav { padding: 48px 4vw 48px 6vw }
  h1 { color: inherit; font-size: clamp(24px, 3vw, 44px); font-weight: 700; line-height: 1.15 }
  header { padding-block: 0 }
  h2 { font-size: clamp(20px, 2vw, 30px) }
  header p { font-size: 16px }
  .stage { grid-area: 1 / 2 / 4; padding: 48px }
  nav { grid-area: 3 / 1; align-self: end }
}`;

export const SCRIPT = `
const slides = [...document.querySelectorAll('section')];
const [back, status, next] = document.querySelector('nav').children;
const last = slides.length - 1;
let current = 0;
function show(at, takesFocus = true) {
  current = Math.min(last, Math.max(0, at));
  slides.forEach((slide, other) => (slide.hidden = other !== current));
  back.disabled = current === 0;
  next.textContent = current === last ? 'Start again' : 'Next';
  status.textContent = current === last ? '' : 'Tap the mark \\u00b7 ' + (current + 1) + ' of ' + last;
  if (takesFocus) slides[current].querySelector('h2').focus();
}
back.onclick = () => show(current - 1);
next.onclick = () => show(current === last ? 0 : current + 1);
for (const phone of document.querySelectorAll('.phone')) {
  phone.onclick = ({ target }) => {
    if (target.closest('.spot')) return show(current + 1);
    phone.classList.add('missed');
    setTimeout(() => phone.classList.remove('missed'), 700);
  };
}
onkeydown = ({ key }) => void (/^Arrow(Left|Right)$/.test(key) && show(current + (key === 'ArrowLeft' ? -1 : 1)));
show(0, false);`;
