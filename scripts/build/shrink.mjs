import ts from 'typescript';

const { factory } = ts;

/** The literal that a name stands for, if it is a module's constant number. */
function constantNumber(checker, identifier) {
  const alias = checker.getSymbolAtLocation(identifier);
  const symbol = alias?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
  const declaration = symbol?.valueDeclaration;
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.name === identifier)
    return undefined;
  const isConstant = declaration.parent.flags & ts.NodeFlags.Const;
  const { initializer } = declaration;
  return isConstant && initializer && ts.isNumericLiteral(initializer) ? initializer : undefined;
}

const LOOSE = new Map([
  [ts.SyntaxKind.EqualsEqualsEqualsToken, ts.SyntaxKind.EqualsEqualsToken],
  [ts.SyntaxKind.ExclamationEqualsEqualsToken, ts.SyntaxKind.ExclamationEqualsToken],
]);

/** Between two numbers, `==` means `===`. */
function withLooseEquality(checker, node, source) {
  const loose = LOOSE.get(source.operatorToken.kind);
  const isNumber = (side) => checker.getTypeAtLocation(side).flags & ts.TypeFlags.NumberLike;
  if (!loose || !isNumber(source.left) || !isNumber(source.right)) return node;
  return factory.updateBinaryExpression(node, node.left, loose, node.right);
}

/** The first field of a row is at `at + 0`. A minifier keeps that, since it cannot know that `at` is whole. */
function withoutZeroOffset(checker, node, { operatorToken, right }) {
  const isZero = ts.isPropertyAccessExpression(right) && checker.getConstantValue(right) === 0;
  return isZero && operatorToken.kind === ts.SyntaxKind.PlusToken ? node.left : node;
}

/** A parameter property, or a read-only one with no initial value. Neither needs a field. */
function isSetByConstructor(member) {
  const isReadonly = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Readonly;
  return ts.isParameter(member) || (isReadonly && !member.initializer && !member.questionToken);
}

/** A class's inner name would shift every short name in its methods, so that they no longer match other code's. */
function asExpression({ modifiers, name, heritageClauses, members }) {
  const value = factory.createClassExpression(undefined, undefined, undefined, heritageClauses, members);
  const declaration = factory.createVariableDeclaration(name, undefined, undefined, value);
  return factory.createVariableStatement(
    modifiers,
    factory.createVariableDeclarationList([declaration], ts.NodeFlags.Const),
  );
}

/** A transformer for the emitted JavaScript. It renames the properties in `uses` and writes constants in place. */
export const shrink = (checker, uses, short) => (context) => {
  function renamed(name) {
    if (!name || !uses.has(ts.getOriginalNode(name))) return undefined;
    return ts.setSourceMapRange(factory.createIdentifier(short.get(name.text)), name);
  }

  function visit(original) {
    if (ts.isImportDeclaration(original) || ts.isExportDeclaration(original)) return original;
    const source = ts.getParseTreeNode(original);
    if (ts.isIdentifier(original)) {
      const isValue = source && ts.isExpressionNode(source) && source.parent.name !== source;
      const literal = isValue && constantNumber(checker, source);
      return literal ? factory.createNumericLiteral(literal.text) : original;
    }
    if (ts.isPropertyDeclaration(original) && isSetByConstructor(ts.getOriginalNode(original)))
      return undefined;
    const node = ts.visitEachChild(original, visit, context);
    if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Const) {
      // Minifiers merge neighbouring declarations only if they are of one kind.
      const isTopLevel = source?.parent.parent?.kind === ts.SyntaxKind.SourceFile;
      if (!isTopLevel) return factory.createVariableDeclarationList(node.declarations, ts.NodeFlags.Let);
    }
    if (source && ts.isBinaryExpression(source) && ts.isBinaryExpression(node))
      return withoutZeroOffset(checker, withLooseEquality(checker, node, source), source);
    if (ts.isClassDeclaration(node) && ts.isSourceFile(ts.getOriginalNode(node).parent))
      return asExpression(node);
    const name = renamed(node.propertyName ?? node.name);
    if (!name || ts.isParameter(node)) return node;
    if (ts.isBindingElement(node)) {
      return factory.updateBindingElement(node, undefined, name, node.name, node.initializer);
    }
    if (ts.isShorthandPropertyAssignment(node)) return factory.createPropertyAssignment(name, node.name);
    // A property's name is visited before any value that has the same identifier.
    let isNamed = false;
    const rename = (child) => (child === node.name && !isNamed && (isNamed = true) ? name : child);
    return ts.visitEachChild(node, rename, context);
  }
  return (file) => ts.visitEachChild(file, visit, context);
};
