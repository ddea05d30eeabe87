import { mdiSchool } from '@mdi/js';
import { drawIcon, fillCircle, fillGradient } from '../../ui/shapes';
import type { Child, View } from '../../ui/view';
import { bound } from '../../ui/widgets';
import { campusPage, type CampusState } from './campus';
import { anchor, bulletList, heading, paragraph, submit, textInput } from './html';

export const SITE = 'https://university.example';

export interface BrowserState extends CampusState {
  url: string;
  drawerOpen: boolean;
  form: { user: string; password: string };
  /** What the sign-in form last sent. */
  signedIn?: { user: string; password: string };
}

export const MENU: [title: string, path: string][] = [
  ['Home', '/'],
  ['Admissions', '/admissions'],
  ['Research', '/research'],
  ['Alumni', '/alumni'],
  ['Sign in', '/sign-in'],
];

const ARTICLES: Record<string, [title: string, text: string]> = {
  '/admissions': ['Admissions', 'Applications for the autumn term close on 1 March.'],
  '/research': ['Research', 'Twelve institutes work on water, energy, language and health.'],
  '/alumni': ['Alumni', 'Welcome back. Find your class, book a reunion or mentor a student.'],
  '/library': ['Library', 'The reading rooms are open until midnight.'],
  '/contact': ['Contact', 'Write to office@university.example.'],
};

const campus: View = {
  className: 'android.widget.Image',
  web: { role: 'image', roleDescription: 'graphic' },
  text: 'Campus',
  height: 190,
  draw(context, { width, height }) {
    fillGradient(context, [0, 0, width, height], '#f6d9df', '#fbeee4');
    fillCircle(context, [width / 2, height / 2], 68, '#ffffffaa');
    drawIcon(context, mdiSchool, [width / 2, height / 2], 88, '#7a1f3d');
  },
};

/** The one site that this phone can reach. Undefined for any other address. */
export function pageOf(state: BrowserState, go: (url: string) => void): { title: string; body: Child[] } | undefined {
  const path = state.url.startsWith(`${SITE}/`) ? state.url.slice(SITE.length) : '';
  if (path === '/') {
    const body = [
      campus,
      heading('Learn by doing', 1),
      paragraph('Example University is a small college by the sea, with 4,000 students from 60 countries.'),
      anchor('Apply now', `${SITE}/admissions`, go),
      heading('News', 2),
      paragraph('A student team has built a boat that maps the harbour floor by itself.'),
      paragraph('The new wing of the library opens in spring, with 300 more desks.'),
      heading('Events', 2),
      paragraph('Open day is on the first Saturday of the month. Tours leave from the main gate every hour.'),
      paragraph('The winter concert is in the Great Hall, and is free for students.'),
      heading('More', 2),
      bulletList(anchor('Library', `${SITE}/library`, go), anchor('Contact', `${SITE}/contact`, go)),
    ];
    return { title: 'Example University', body };
  }
  if (path === '/sign-in') return { title: 'Sign in', body: signIn(state) };
  const [title, words] = (Object.hasOwn(ARTICLES, path) && ARTICLES[path]) || [];
  return title && words ? { title, body: [heading(title, 1), paragraph(words)] } : campusPage(path, state);
}

function signIn(state: BrowserState): Child[] {
  const { form, signedIn } = state;
  if (signedIn) return [heading('Your account', 1), paragraph(`Signed in as ${signedIn.user}`)];
  const send = (): void => {
    if (form.user && form.password) state.signedIn = { ...form };
  };
  return [
    heading('Sign in', 1),
    textInput('user', { ...bound(form, 'user'), hint: 'User name' }),
    textInput('password', { ...bound(form, 'password'), hint: 'Password', password: true, onEnter: send }),
    submit('Continue', send),
  ];
}
