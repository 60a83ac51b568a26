import type { ReactNode } from 'react';
import reference from 'virtual:reference';
import type { Entry, Group } from './model.js';
import { Prose, Table, useOpenType } from './tables.js';

function entryOf(name: string): Entry {
  if (!Object.hasOwn(reference.entries, name)) throw new Error(`The library exports no ${name}.`);
  return reference.entries[name];
}

/** Moves each prop that only some values of `type` take into a group for each of them. */
function splitByType([own, ...rest]: Group[], propsByType: Record<string, readonly string[]>): Group[] {
  const special = Object.values(propsByType).flat();
  const groups = Object.entries(propsByType).map(([type, names]) => ({
    title: `With type="${type}"`,
    fields: own.fields.filter(({ name }) => names.includes(name)),
  }));
  return [{ ...own, fields: own.fields.filter(({ name }) => !special.includes(name)) }, ...groups, ...rest];
}

interface ComponentPageProps {
  of: string;
  propsByType?: Record<string, readonly string[]>;
  /** An example, or more to say, above the tables. */
  children?: ReactNode;
}

/** All about one component: what it is, and a table for each group of its props. */
export function ComponentPage({ of: name, propsByType = {}, children }: ComponentPageProps) {
  const { meaning, note, groups, element } = entryOf(name);
  return (
    <>
      <div className="reference sb-unstyled">
        <p className="lead">
          <Prose text={`${meaning} ${note}`} />
        </p>
      </div>
      {children}
      <div className="reference sb-unstyled" data-reference={name}>
        <p>
          A star marks a prop that is required. Click an underlined type to open it.{' '}
          {element && (
            <Prose text={`It also takes the props of fiber's \`<${element}>\`, which are not listed.`} />
          )}
        </p>
        {splitByType(groups, propsByType).map(({ title, fields }) => (
          <section key={title}>
            <h2>{title}</h2>
            {fields.length > 0 ? <Table label={title} fields={fields} /> : <p>It takes no more props.</p>}
          </section>
        ))}
      </div>
    </>
  );
}

/** A hook or another function: what it does, and its signature. */
export function Signature({ of: name }: { of: string }) {
  const { meaning, signature } = entryOf(name);
  const { linked, opened } = useOpenType();
  return (
    <div className="reference sb-unstyled" data-reference={name}>
      <p className="meaning">
        <Prose text={meaning} />
      </p>
      <pre>{linked(signature!)}</pre>
      {opened}
    </div>
  );
}
