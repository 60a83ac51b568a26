import { Fragment, useState } from 'react';
import reference from 'virtual:reference';
import type { Field } from './model.js';
import './reference.css';

/** A comment's text, with what is in backticks as code. */
export function Prose({ text }: { text: string }) {
  return text.split('`').map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));
}

/** Lets each of our types that a piece of code names be opened below it. */
export function useOpenType() {
  const [open, setOpen] = useState<string>();
  const linked = (code: string) =>
    code.split(/(\w+)/).map((word, i) =>
      Object.hasOwn(reference.types, word) ? (
        <button
          key={i}
          aria-expanded={word === open}
          onClick={() => setOpen(word === open ? undefined : word)}
        >
          {word}
        </button>
      ) : (
        word
      ),
    );
  return { linked, opened: open && <NamedType key={open} name={open} /> };
}

function NamedType({ name }: { name: string }) {
  const { meaning, fields, definition } = reference.types[name];
  const { linked, opened } = useOpenType();
  return (
    <div className="named-type">
      <p>
        <b>{name}</b>. <Prose text={meaning} />
      </p>
      {definition && <pre>{linked(definition)}</pre>}
      {opened}
      {fields.length > 0 && <Table label={name} fields={fields} />}
    </div>
  );
}

function Row({ field }: { field: Field }) {
  const { linked, opened } = useOpenType();
  return (
    <>
      <tr>
        <th scope="row">
          {field.name}
          {field.required && <span title="Required">*</span>}
        </th>
        <td className="type">
          {field.type.map((alternative, i) => (
            <Fragment key={i}>
              {i > 0 && ' | '}
              <span>{linked(alternative)}</span>
            </Fragment>
          ))}
        </td>
        <td className="default">{field.default && <Prose text={field.default} />}</td>
        <td className="meaning">
          <Prose text={field.meaning} />
        </td>
      </tr>
      {opened && (
        <tr className="opened">
          <td colSpan={4}>{opened}</td>
        </tr>
      )}
    </>
  );
}

export function Table({ label, fields }: { label: string; fields: Field[] }) {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {['Name', 'Type', 'Default', 'Meaning'].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {fields.map((field) => (
          <Row key={field.name} field={field} />
        ))}
      </tbody>
    </table>
  );
}
