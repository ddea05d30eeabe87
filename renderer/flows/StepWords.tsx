import type { ReactNode } from 'react';
import type { FlowCheck, FlowStep } from '../../shared/flow/flow';
import { STEPS } from '../../shared/flow/schema';
import { isMapping } from '../../shared/flow/values';
import type { WrittenSelector } from '../../shared/target/selector';

/** The fields that read well without their names. */
const UNNAMED = /^(target|control|app|text|direction|key|url|command|path|goal|file|zoom|description|question|fact)$/;

/** A text of the flow, with its variables set apart. */
function Text({ children }: { children: string }): ReactNode {
  const parts = children.split(/((?<!\\)\$\{[^{}]*\})/);
  return <bdi>{parts.map((part, at) => (at % 2 ? <var key={at}>{part}</var> : part))}</bdi>;
}

const Word = ({ children }: { children: string }): ReactNode => <span className="muted"> {children} </span>;

function Item({ words }: { words?: string[] }): ReactNode {
  if (!words?.length) return null;
  return (
    <>
      <Word>in</Word>
      <Text>{words.join(', ')}</Text>
    </>
  );
}

export function SelectorWords({ selector }: { selector: WrittenSelector }): ReactNode {
  const { label, role, id, in: item, nth } = selector;
  return (
    <>
      {role && <Word>{role}</Word>}
      {label && <Text>{label}</Text>}
      {id && <code> #{id}</code>}
      <Item words={item} />
      {nth && <Word>{`number ${nth}`}</Word>}
    </>
  );
}

function Field({ name, value }: { name: string; value: unknown }): ReactNode {
  if (typeof value === 'boolean') return <Word>{value ? name : `not ${name}`}</Word>;
  const isSelector = isMapping(value) && name !== 'vars';
  const texts = isMapping(value) ? Object.keys(value) : [value].flat();
  const unit = Array.isArray(value) ? '%' : '';
  return (
    <>
      {UNNAMED.test(name) ? ' ' : <Word>{name}</Word>}
      {isSelector ? (
        <SelectorWords selector={value} />
      ) : (
        <Text>{texts.map((one) => (typeof one === 'number' ? `${one}${unit}` : String(one) || '""')).join(', ')}</Text>
      )}
    </>
  );
}

/** A check in the words of its file. */
export function CheckWords({ check }: { check: FlowCheck }): ReactNode {
  const fields = Object.entries<unknown>(check);
  const [kind, subject] = fields.find(([name]) => name in CHECK_WORDS)!;
  const rest = fields.filter(([name, value]) => name !== kind && value !== undefined);
  return (
    <>
      <Word>{CHECK_WORDS[kind]!}</Word>
      {isMapping(subject) ? <SelectorWords selector={subject} /> : <Text>{subject as string}</Text>}
      {rest.map(([name, value]) => (
        <span key={name}>
          {typeof value === 'boolean' && <Word>is</Word>}
          <Field name={name} value={value} />
        </span>
      ))}
    </>
  );
}

const CHECK_WORDS: Record<string, string> = {
  appears: 'appears',
  gone: 'gone',
  control: '',
  app: 'app',
  media: 'media',
  pixels: 'picture changes on',
  visual: 'looks so:',
  snapshot: 'snapshot',
};

/** What a step does, without its checks. */
export function ActionWords({ step }: { step: FlowStep }): ReactNode {
  const fields = step as object as Record<string, unknown>;
  // "type Müller into Name" and not the file's order.
  const names = Object.keys(STEPS[step.type].fields).sort((a, b) => Number(UNNAMED.test(b)) - Number(UNNAMED.test(a)));
  return names
    .filter((name) => fields[name] !== undefined)
    .map((name) => <Field key={name} name={name} value={fields[name]} />);
}
