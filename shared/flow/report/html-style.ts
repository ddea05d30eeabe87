/** The colours are those of renderer/ui/tokens.css, so that the report and the player that it opens look alike. */
export const REPORT_STYLE = `
:root {
  color-scheme: light dark;
  --surface: #ffffff; --raised: #f7f8fa; --line: #dfe2e8; --text: #1b1f27; --muted: #596171; --accent: #1f4fc2;
  --good: #126b3a; --good-soft: #e0f4e7; --warn: #7f4d00; --warn-soft: #fff2d4; --bad: #b3261e; --bad-soft: #fdeae8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --surface: #16181d; --raised: #1c1f26; --line: #2b303a; --text: #e3e6ec; --muted: #a0a8b7; --accent: #8fb2ff;
    --good: #6fd39a; --good-soft: #16301f; --warn: #f0c062; --warn-soft: #33290f; --bad: #ff958c; --bad-soft: #3a1c1a;
  }
}
* { box-sizing: border-box; margin: 0; }
body {
  background: var(--surface); color: var(--text); overflow-wrap: anywhere;
  font: 14px/1.5 -apple-system, BlinkMacSystemFont, 'Segoe UI', Inter, system-ui, sans-serif;
}
main { max-width: 980px; margin: 0 auto; padding: 32px 20px 64px; }
h1 { font-size: 22px; font-weight: 600; }
h2 { font-size: 14px; font-weight: 600; }
h2.title { margin: 32px 0 10px; font-size: 17px; }
h3 { color: var(--muted); font-size: 11px; letter-spacing: 0.05em; text-transform: uppercase; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 12px/1.55 ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
pre { max-height: 320px; overflow: auto; padding: 10px 12px; border-radius: 6px; background: var(--raised); tab-size: 4; }
summary { color: var(--muted); cursor: pointer; }
.muted { color: var(--muted); }
.passed, .added { --tone: var(--good); --soft: var(--good-soft); }
.flaky, .repaired { --tone: var(--warn); --soft: var(--warn-soft); }
.failed, .removed, .cause { --tone: var(--bad); --soft: var(--bad-soft); }
.not-run, .tag { --tone: var(--muted); --soft: var(--raised); }
.bar { display: flex; height: 6px; margin: 14px 0 24px; overflow: hidden; border-radius: 3px; }
.bar i { background: var(--tone); }
.badge, .cause, .tag, .added, .removed { background: var(--soft); color: var(--tone); }
.badge, .cause, .tag { padding: 1px 8px; border-radius: 10px; font-size: 12px; white-space: nowrap; }
.badge, .cause { font-weight: 600; }
.badge { min-width: 76px; text-align: center; }
section { border: 1px solid var(--line); border-radius: 10px; }
article + article { border-top: 1px solid var(--line); }
.head { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 10px; padding: 10px 14px; }
.end { margin-left: auto; font-size: 12px; }
.failure { display: flex; gap: 20px; padding: 2px 14px 16px 100px; }
.failure > div { display: grid; flex: 1; gap: 8px; align-content: start; grid-template-columns: minmax(0, 1fr); }
.failure img { display: block; max-width: 200px; max-height: 230px; border: 1px solid var(--line); border-radius: 8px; }
.diff span { display: block; white-space: pre-wrap; }
@media (max-width: 640px) { .failure { flex-direction: column; padding-left: 14px; } }
`;
