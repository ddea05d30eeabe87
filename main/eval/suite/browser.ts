import { type ScriptedStep, scrollTo, tap, type Template, type } from './template';

const opensPage = (name: string, pages: string[], reveal: ScriptedStep): Template => ({
  name,
  tags: ['hidden control'],
  draw(random) {
    const page = random.pick(pages);
    return {
      goal: `Open the university's ${page} page`,
      app: 'Browser',
      check: ({ apps, foregroundPackage }) => ({
        'the address': [apps.browser.url, `https://university.example/${page.toLowerCase()}`],
        'the app in front': [foregroundPackage, 'com.example.browser'],
      }),
      solution: [reveal, tap(page)],
    };
  },
});

export const BROWSER_TASKS: Template[] = [
  opensPage('drawer-link', ['Alumni', 'Research'], tap('Menu')),
  opensPage('link-below-fold', ['Library', 'Contact'], scrollTo('Contact')),
  {
    name: 'sign-in',
    tags: ['hidden control', 'typing'],
    draw(random) {
      const [user, password] = [`student${10 + random.below(90)}`, `sample${1000 + random.below(9000)}`];
      return {
        goal: `Sign in to the university's site as ${user}, with the password ${password}`,
        answer: password,
        app: 'Browser',
        check: ({ apps }) => ({ 'the sign-in': [apps.browser.signedIn, { user, password }] }),
        solution: [tap('Menu'), tap('Sign in'), type(1, user), type(2, password), tap('Continue')],
      };
    },
  },
];
