/** A row of a table: a prop, a parameter or a member of a type. Text in backticks is code. */
export interface Field {
  name: string;
  /** The alternatives of its type, with the library's named unions spelled out. */
  type: string[];
  required: boolean;
  default?: string;
  meaning: string;
}

export interface Group {
  title: string;
  fields: Field[];
}

/** An exported component, hook or function. */
export interface Entry {
  meaning: string;
  /** What the comment on its props' type adds. */
  note: string;
  /** A component's props, its own first. */
  groups: Group[];
  /** The element of fiber whose props it also takes. */
  element?: string;
  /** As it is declared, for all but components. */
  signature?: string;
}

export interface NamedType {
  meaning: string;
  /** Its members if it is an object, or else what it stands for. */
  fields: Field[];
  definition?: string;
}

export interface Reference {
  entries: Record<string, Entry>;
  /** The types that the entries name, and those that these name. */
  types: Record<string, NamedType>;
}
