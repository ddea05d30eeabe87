import { unchanged } from './checks';
import { done, type ScriptedStep, scrollTo, SITE, tap, type Template, type } from './template';

const opensPage = (name: string, pages: string[], reveal: ScriptedStep): Template => ({
  name,
  tags: ['hidden control'],
  draw(random) {
    const page = random.pick(pages);
    return {
      goal: `Open the university's ${page} page`,
      app: 'Browser',
      check: ({ apps, foregroundPackage }) => ({
        'the address': [apps.browser.url, `${SITE}/${page.toLowerCase()}`],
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
  {
    name: 'fill-form',
    tags: ['form', 'typing'],
    draw(random) {
      const name = random.pick(['Dana Demo', 'Sam Specimen', 'Priya Placeholder']);
      const email = `${name.split(' ')[0]!.toLowerCase()}${10 + random.below(90)}@university.example`;
      const [people, purpose] = [
        String(2 + random.below(7)),
        random.pick(['Exam revision', 'Chess club', 'Rehearsal']),
      ];
      const send = (...values: string[]): ScriptedStep[] => [
        // The first field is the address bar.
        ...values.map((value, at) => type(at + 1, value)),
        tap('Request room'),
        done('received'),
      ];
      return {
        goal: `Request a study room for ${people} people in the name of ${name}, with the email ${email} and the purpose "${purpose}"`,
        link: `${SITE}/rooms`,
        check: (end, start) => ({
          ...unchanged(end, start),
          'the bookings': [end.apps.browser.bookings, [{ name, email, people, purpose }]],
        }),
        solution: send(name, email, people, purpose),
        // The site takes it with only the required fields.
        nearMiss: send(name, email),
      };
    },
  },
];
