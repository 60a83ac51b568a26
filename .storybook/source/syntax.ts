import ts from 'typescript';

export const isLink = (node: ts.Node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node);

export const declaresNames = (node: ts.Node): boolean =>
  ts.isVariableStatement(node) ||
  ts.isFunctionDeclaration(node) ||
  ts.isClassDeclaration(node) ||
  ts.isInterfaceDeclaration(node) ||
  ts.isTypeAliasDeclaration(node) ||
  ts.isEnumDeclaration(node);

/** The statement at the top of its file that holds a node. */
export const statementOf = (node: ts.Node): ts.Node =>
  ts.findAncestor(node, ({ parent }) => ts.isSourceFile(parent))!;

export function isTopLevel(declaration: ts.Declaration): boolean {
  const whole = ts.isBindingElement(declaration)
    ? ts.walkUpBindingElementsAndPatterns(declaration)
    : declaration;
  const statement = ts.isVariableDeclaration(whole) ? whole.parent.parent : whole;
  return declaresNames(statement) && ts.isSourceFile(statement.parent);
}

export function identifiersIn(node: ts.Node, found: ts.Identifier[] = []): ts.Identifier[] {
  if (ts.isIdentifier(node)) found.push(node);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

/** Whether it is looked up in a scope, as a property's name and an element such as `<mesh>` are not. */
export function isVariable(node: ts.Identifier): boolean {
  const parent: ts.Node & { name?: ts.Node; propertyName?: ts.Node; tagName?: ts.Node } = node.parent;
  if (parent.tagName === node) return /^[A-Z]/.test(node.text);
  if (ts.isQualifiedName(parent)) return parent.left === node;
  if (parent.name !== node) return parent.propertyName !== node;
  return (
    declaresNames(parent) ||
    ts.isVariableDeclaration(parent) ||
    ts.isBindingElement(parent) ||
    ts.isShorthandPropertyAssignment(parent)
  );
}

/** Whether it is both key and variable, as in `{ size }`. */
export function isShorthand(node: ts.Identifier): boolean {
  const { parent } = node;
  if (!ts.isBindingElement(parent)) return ts.isShorthandPropertyAssignment(parent);
  const hasKey = ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken;
  return hasKey && parent.name === node && !parent.propertyName;
}

/** What an import or a re-export takes from its module: a name, `default` or `*`. */
export function exportedName(link: ts.Declaration): string {
  if (ts.isImportSpecifier(link) || ts.isExportSpecifier(link)) return (link.propertyName ?? link.name).text;
  return ts.isNamespaceImport(link) ? '*' : 'default';
}
