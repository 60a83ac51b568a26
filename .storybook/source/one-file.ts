import { relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../root.js';
import { packageOf } from './modules.js';
import {
  declaresNames,
  exportedName,
  identifiersIn,
  isLink,
  isShorthand,
  isTopLevel,
  isVariable,
  statementOf,
} from './syntax.js';

/** A name at the top of the joined file: a declaration that is copied, or an import from a package. */
interface Binding {
  name: string;
  uses: ts.Identifier[];
  /** `exported` is a name, `default` or `*`. */
  origin?: { from: string; exported: string; isType: boolean };
}

/**
 * Joins modules into one, as a bundler would, but keeps types and comments. It holds only the statements that `roots`
 * need. Where two files use one name for different things, the second gets a number.
 */
export class OneFile {
  private readonly checker: ts.TypeChecker;
  private readonly kept = new Set<ts.Node>();
  private readonly bindings = new Map<ts.Node | string, Binding>();
  private readonly bindingAt = new Map<ts.Identifier, Binding>();
  /** Globals, and then each name as it is given out. */
  private readonly taken = new Set<string>();
  /** Every word in use, which a new name must avoid so that no inner variable hides it. */
  private readonly words = new Set<string>();

  constructor(
    private readonly program: ts.Program,
    roots: ts.Node[],
  ) {
    this.checker = program.getTypeChecker();
    for (const root of roots) this.follow(root);
    const bindings = [...this.bindings.values()];
    for (const binding of [...bindings.filter((it) => it.origin), ...bindings.filter((it) => !it.origin)]) {
      const isAliased = binding.uses.some(({ text }) => text !== binding.name);
      if (isAliased || this.taken.has(binding.name)) binding.name = this.newName(binding.name);
      this.taken.add(binding.name);
    }
  }

  /** The files that something is kept of, each after those that it imports. */
  get files(): ts.SourceFile[] {
    return this.program.getSourceFiles().filter((file) => file.statements.some((it) => this.kept.has(it)));
  }

  /** The modules that it imports. */
  get packages(): string[] {
    return [...new Set([...this.bindings.values()].flatMap(({ origin }) => origin?.from ?? []))];
  }

  /** A name for code that is added at the end. */
  declare(name: string): string {
    const free = this.taken.has(name) ? this.newName(name) : name;
    this.taken.add(free);
    return free;
  }

  /** Imports a name for code that is added at the end. */
  import(exported: string, from: string, isType = false): string {
    const key = `${from} ${exported}`;
    if (!this.bindings.has(key))
      this.bindings.set(key, { name: this.declare(exported), uses: [], origin: { from, exported, isType } });
    return this.bindings.get(key)!.name;
  }

  /** The text of a root or a kept statement, with the joined file's names. */
  textOf(node: ts.Node): string {
    let start = node.getStart();
    const source = node.getSourceFile().text;
    let text = '';
    for (const use of identifiersIn(node)) {
      const name = this.bindingAt.get(use)?.name ?? use.text;
      if (name === use.text) continue;
      text += source.slice(start, use.getStart()) + (isShorthand(use) ? `${use.text}: ${name}` : name);
      start = use.end;
    }
    return text + source.slice(start, node.end);
  }

  imports(): string {
    const lines = this.packages.sort().flatMap((from) => {
      const names: string[] = [];
      const whole: string[] = [];
      const bindings = [...this.bindings.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
      for (const { name, origin } of bindings) {
        if (origin?.from !== from) continue;
        const type = origin.isType ? 'type ' : '';
        if (origin.exported === '*') whole.push(`${type}* as ${name}`);
        else if (origin.exported === 'default') whole.push(type + name);
        else names.push(type + (origin.exported === name ? name : `${origin.exported} as ${name}`));
      }
      if (names.length > 0) whole.push(`{ ${names.join(', ')} }`);
      return whole.map((clause) => `import ${clause} from '${from}';`);
    });
    return lines.join('\n');
  }

  /** What is kept of each file, under its path. */
  body(): string {
    const sections = this.files.map((file) => {
      const statements = file.statements
        .filter((it) => this.kept.has(it))
        .map((it) => {
          const comments = file.text.slice(it.pos, it.getStart());
          return comments + this.textOf(it).replace(/^export (default )?/, '');
        });
      return `// ── ${relative(ROOT, file.fileName).replaceAll('\\', '/')}\n\n${statements.join('').trim()}`;
    });
    return sections.join('\n\n');
  }

  private newName(name: string): string {
    let number = 2;
    while (this.words.has(name + number) || this.taken.has(name + number)) number++;
    return name + number;
  }

  private keep(statement: ts.Node): void {
    if (this.kept.has(statement)) return;
    this.kept.add(statement);
    this.follow(statement);
    // A statement that declares nothing is there for its effect.
    for (const other of statement.getSourceFile().statements)
      if (!declaresNames(other) && !isLink(other) && !ts.isExportAssignment(other)) this.keep(other);
  }

  private follow(node: ts.Node): void {
    for (const use of identifiersIn(node)) {
      this.words.add(use.text);
      if (!isVariable(use)) continue;
      const symbol = ts.isShorthandPropertyAssignment(use.parent)
        ? this.checker.getShorthandAssignmentValueSymbol(use.parent)
        : this.checker.getSymbolAtLocation(use);
      if (symbol?.declarations?.length) this.bind(use, symbol);
      else this.taken.add(use.text);
    }
  }

  private bind(use: ts.Identifier, symbol: ts.Symbol): void {
    const [declaration] = symbol.declarations!;
    const statement = statementOf(declaration);
    if (!isLink(statement)) {
      if (!isTopLevel(declaration)) return;
      this.note(use, declaration);
      return symbol.declarations!.forEach((it) => this.keep(statementOf(it)));
    }

    const specifier = statement.moduleSpecifier as ts.StringLiteral | undefined;
    const from = specifier && packageOf(specifier.text, statement.getSourceFile().fileName);
    if (!from) return this.bind(use, this.checker.getImmediateAliasedSymbol(symbol)!);
    const exported = exportedName(declaration);
    const binding = this.note(use, `${from} ${exported}`);
    const isType = ts.isTypeOnlyImportOrExportDeclaration(declaration) && binding.origin?.isType !== false;
    binding.origin = { from, exported, isType };
  }

  private note(use: ts.Identifier, key: ts.Node | string): Binding {
    const binding = this.bindings.get(key) ?? { name: use.text, uses: [] };
    binding.uses.push(use);
    this.bindings.set(key, binding);
    this.bindingAt.set(use, binding);
    return binding;
  }
}
