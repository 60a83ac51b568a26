import { join } from 'node:path';
import * as three from 'three';
import ts from 'typescript';
import type { Entry, Field, Group, NamedType, Reference } from '../../stories/reference/model.js';
import { ROOT } from '../root.js';
import { alternativesOf, commentOf, fieldOf, isOurs, membersOf, original, textOf } from './fields.js';

/** The titles of the props that many components share, by the type that declares them. They follow its own. */
const SHARED: Record<string, string> = {
  ColliderProps: 'Collider',
  PoseProps: 'Pose',
  OwnBodyOptions: 'Body',
  BodySettings: 'Body',
  BodyHandlers: 'Events',
  RigidBodyProps: 'Refs',
  WithBody: 'Refs',
};
const OWN = 'Props';

function titleOf({ declarations }: ts.Symbol): string {
  const owner = ts.findAncestor(
    declarations!.find(isOurs),
    (it) => ts.isInterfaceDeclaration(it) || ts.isTypeAliasDeclaration(it),
  );
  return SHARED[owner?.name.text ?? ''] ?? OWN;
}

/** What a component's own code gives a prop in place of the shared default, as `<Plane>` does its `type`. */
function defaultInCode({ parameters }: ts.SignatureDeclaration, prop: string): string | undefined {
  const [{ name: pattern }] = parameters;
  if (!ts.isObjectBindingPattern(pattern)) return undefined;
  const value = pattern.elements.find(({ name }) => name.getText() === prop)?.initializer;
  return value && `\`${value.getText()}\``;
}

function groupsOf(props: ts.Type, component: ts.SignatureDeclaration, checker: ts.TypeChecker): Group[] {
  const groups = new Map([OWN, ...Object.values(SHARED)].map((title) => [title, [] as Field[]]));
  for (const member of membersOf(props)) {
    const field = fieldOf(member, checker);
    const title = titleOf(member);
    if (title !== OWN) field.default = defaultInCode(component, field.name) ?? field.default;
    groups.get(title)!.push(field);
  }
  const rank = ({ name, required }: Field) => (required ? 0 : ['children', 'ref'].includes(name) ? 2 : 1);
  return [...groups]
    .map(([title, fields]) => ({ title, fields: fields.sort((a, b) => rank(a) - rank(b)) }))
    .filter(({ fields }) => fields.length > 0);
}

/** A component that takes three's props passes them to the object that its `ref` gives. */
function elementOf(props: ts.Type, groups: Group[]): string | undefined {
  if (!props.getProperty('castShadow')) return undefined;
  const ref = groups.flatMap(({ fields }) => fields).find(({ name }) => name === 'ref')!;
  return /^Ref<(\w+)/.exec(ref.type[0])![1].replace(/^./, (first) => first.toLowerCase());
}

function entryOf(symbol: ts.Symbol, checker: ts.TypeChecker): Entry {
  const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
  const declaration = signature.getDeclaration();
  const entry = { meaning: commentOf(symbol, checker), note: '', groups: [] };
  if (!/^[A-Z]/.test(symbol.name)) {
    const parameters = declaration.parameters.map((it) => `\n  ${it.getText().replace(/\s+/g, ' ')},`);
    const generics = declaration.typeParameters?.map((it) => it.getText()).join(', ');
    const list = parameters.length > 1 ? `${parameters.join('')}\n` : parameters.join('').trim().slice(0, -1);
    const name = symbol.name + (generics ? `<${generics}>` : '');
    return { ...entry, signature: `function ${name}(${list}): ${declaration.type!.getText()}` };
  }
  const props = checker.getTypeOfSymbol(signature.parameters[0]);
  const groups = groupsOf(props, declaration, checker);
  // The first sentence only says whose props they are.
  const note = commentOf(props.aliasSymbol ?? props.symbol, checker).replace(/^.*?\.( |$)/, '');
  return { ...entry, note, groups, element: elementOf(props, groups) };
}

function namedTypeOf(
  node: ts.InterfaceDeclaration | ts.TypeAliasDeclaration,
  checker: ts.TypeChecker,
): NamedType {
  const symbol = checker.getSymbolAtLocation(node.name)!;
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const meaning = commentOf(symbol, checker);
  const fields = type.isUnion() ? [] : membersOf(type).map((member) => fieldOf(member, checker));
  if (fields.length > 0 || ts.isInterfaceDeclaration(node)) return { meaning, fields };
  const alternatives = alternativesOf(node.type, checker).map((it) => checker.getTypeFromTypeNode(it));
  const texts = alternatives.map((it) =>
    textOf(it, checker, it === type ? ts.TypeFormatFlags.InTypeAlias : 0),
  );
  return { meaning, fields, definition: texts.join(' | ') };
}

/** Reads every exported function of every entry point, with the types that they name, from the source. */
export function readReference(): { reference: Reference; files: string[] } {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const entryPoints = Object.values(options.paths!).map(([path]) => join(ROOT, path));
  const program = ts.createProgram(entryPoints, { ...options, types: [] });
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter(isOurs);

  const entries: Reference['entries'] = {};
  const exported: ts.Declaration[] = [];
  for (const path of entryPoints)
    for (const alias of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(path)!)!,
    )) {
      const symbol = original(alias, checker);
      exported.push(symbol.declarations![0]);
      if (symbol.flags & ts.SymbolFlags.Value) entries[alias.name] ??= entryOf(symbol, checker);
    }

  // A prop may name a type that is not exported. Of two with one name, ours that is exported is meant, or else three's.
  const declared = new Map(
    [...files.flatMap(({ statements }) => statements), ...exported]
      .filter((it) => ts.isInterfaceDeclaration(it) || ts.isTypeAliasDeclaration(it))
      .filter((it) => exported.includes(it) || !(it.name.text in three))
      .map((it) => [it.name.text, it]),
  );
  const types: Reference['types'] = {};
  function addTypes(fields: Field[], text = ''): void {
    for (const name of [text, ...fields.flatMap(({ type }) => type)].join(' ').match(/\w+/g) ?? []) {
      if (Object.hasOwn(types, name) || !declared.has(name)) continue;
      types[name] = namedTypeOf(declared.get(name)!, checker);
      addTypes(types[name].fields, types[name].definition);
    }
  }
  for (const { groups, signature } of Object.values(entries))
    addTypes(
      groups.flatMap(({ fields }) => fields),
      signature,
    );
  return { reference: { entries, types }, files: files.map(({ fileName }) => fileName) };
}
