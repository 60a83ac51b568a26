import { join } from 'node:path';
import ts from 'typescript';
import type { Field } from '../../stories/reference/model.js';
import { ROOT } from '../root.js';

const FORMAT: ts.TypeFormatFlags =
  ts.TypeFormatFlags.NoTruncation |
  ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType |
  ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

export const isOurs = (node: ts.Node): boolean =>
  join(node.getSourceFile().fileName).startsWith(join(ROOT, 'src'));

const isInternal = (node: ts.Node): boolean =>
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

export const original = (symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

export const commentOf = (symbol: ts.Symbol, checker: ts.TypeChecker): string =>
  ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, ' ');

/** What would only be in a reader's way: a `?` says all that `| undefined` does, and three's defaults run to a line. */
const NOISE: [RegExp, string][] = [
  [/ \| undefined|\breadonly /g, ''],
  [/\bReadonly<(\w+)>/g, '$1'],
  [/\b(\w*Mesh|Group|Object3D)<.*?Object3DEventMap>/g, '$1'],
  [/; }/g, ' }'],
  [/^\((\(.*=>.*|[^()]*)\)$/, '$1'],
];

export function textOf(type: ts.Type, checker: ts.TypeChecker, flags = ts.TypeFormatFlags.None): string {
  const full = checker.typeToString(type, undefined, FORMAT | flags);
  return NOISE.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), full);
}

/**
 * The alternatives of a union in the order written, which the checker forgets. Our names for unions are spelled out,
 * but for one such as `Shape`, which would only give more names.
 */
export function alternativesOf(node: ts.TypeNode, checker: ts.TypeChecker): ts.TypeNode[] {
  if (ts.isUnionTypeNode(node)) return node.types.flatMap((it) => alternativesOf(it, checker));
  const alias = checker.getTypeFromTypeNode(node).aliasSymbol?.declarations?.find(ts.isTypeAliasDeclaration);
  if (!alias || !isOurs(alias) || alias.typeParameters || !ts.isUnionTypeNode(alias.type)) return [node];
  const alternatives = alternativesOf(alias.type, checker);
  return alternatives.every(ts.isTypeReferenceNode) ? [node] : alternatives;
}

function typeOf(member: ts.Symbol, checker: ts.TypeChecker): string[] {
  const [declaration] = member.declarations!;
  const nodes = ts.isPropertySignature(declaration) ? alternativesOf(declaration.type!, checker) : [];
  // Only the member's own type has the arguments of a generic parent filled in.
  const types =
    nodes.length > 1 ? nodes.map((it) => checker.getTypeFromTypeNode(it)) : [checker.getTypeOfSymbol(member)];
  const texts = types.map((type) => textOf(type, checker));
  return [...new Set(texts)].filter((text) => text !== 'undefined');
}

/** The published members that our sources give a type, in the order written. Those of three and fiber are left out. */
export function membersOf(type: ts.Type): ts.Symbol[] {
  const members = type
    .getProperties()
    .filter(({ declarations }) => declarations?.some(isOurs) && !declarations.some(isInternal));
  const nodeOf = ({ declarations }: ts.Symbol) => declarations!.find(isOurs)!;
  const parents = members.map((member) => nodeOf(member).parent);
  const order = (member: ts.Symbol) => parents.indexOf(nodeOf(member).parent);
  return members.sort((a, b) => order(a) - order(b) || nodeOf(a).pos - nodeOf(b).pos);
}

/** A member's row. Its comment's last words, from "Default:" on, are its default. */
export function fieldOf(member: ts.Symbol, checker: ts.TypeChecker): Field {
  const [meaning, fallback] = commentOf(member, checker).split(/\s*\bDefault: /);
  return {
    name: member.name,
    type: typeOf(member, checker),
    required: !(member.flags & ts.SymbolFlags.Optional),
    default: fallback?.replace(/\.$/, ''),
    meaning,
  };
}
