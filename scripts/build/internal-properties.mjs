import ts from 'typescript';
import { PropertyGroups } from './property-groups.mjs';

/** Calls that list or copy their arguments' keys. */
const REFLECTIVE = /^(Object|JSON|Reflect)\.(?!freeze$|is$)\w+$/;
const CHOICES = new Set(
  ['QuestionQuestion', 'BarBar', 'AmpersandAmpersand'].map((it) => ts.SyntaxKind[`${it}Token`]),
);

/** Whether a string's type, and not just its text, matters where it stands: it may then be a key. */
function mayBeKey(checker, node) {
  const wanted = checker.getContextualType(node);
  return !wanted || !(checker.getNonNullableType(wanted).flags & ts.TypeFlags.String);
}

function isDictionaryField(checker, { parent }) {
  const object = ts.isBindingElement(parent) ? parent.parent : parent.expression;
  return Boolean(object && checker.getTypeAtLocation(object).getNonNullableType().getStringIndexType());
}

/** The symbols that an identifier names as a property: null if it is no property, none if its object has no type. */
function propertiesNamedBy(groups, node) {
  const { checker } = groups;
  const { parent } = node;
  const lookUp = (type) => groups.objectsIn(type).flatMap((object) => object.getProperty(node.text) ?? []);
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    const isKey = node === (parent.propertyName ?? parent.name) && !parent.dotDotDotToken;
    return isKey ? lookUp(checker.getTypeAtLocation(parent.parent)) : null;
  }
  if (parent.name !== node) return null;
  if (ts.isPropertyAccessExpression(parent)) {
    const symbol = checker.getSymbolAtLocation(node);
    return symbol ? [symbol] : [];
  }
  if (ts.isParameterPropertyDeclaration(parent, parent.parent)) {
    return checker.getSymbolsOfParameterPropertyDeclaration(parent, node.text);
  }
  if (ts.isObjectLiteralExpression(parent.parent)) {
    return ts.isAssignmentTarget(parent.parent) ? [] : [parent.symbol];
  }
  return ts.isClassElement(parent) || ts.isTypeElement(parent) ? [checker.getSymbolAtLocation(node)] : null;
}

/** Tells the groups where a node uses one type as another, or reads keys as strings. */
function traceFlow(groups, node) {
  const { checker } = groups;
  const typeOf = (it) => checker.getTypeAtLocation(it);
  const { parent } = node;
  if (ts.isExpressionWithTypeArguments(node)) return groups.flow(typeOf(parent.parent), typeOf(node));
  if (ts.isForInStatement(node) || ts.isJsxSpreadAttribute(node)) groups.pinKeys(typeOf(node.expression));
  if (ts.isElementAccessExpression(node))
    groups.pinKeys(typeOf(node.expression), typeOf(node.argumentExpression));
  if (node.operatorToken?.kind === ts.SyntaxKind.InKeyword)
    groups.pinKeys(typeOf(node.right), typeOf(node.left));
  if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword)
    groups.pinKeys(typeOf(node.type));
  if (ts.isCallExpression(node) && REFLECTIVE.test(node.expression.getText())) {
    const [first, ...others] = node.arguments.map(typeOf);
    if (node.expression.getText() === 'Object.assign') others.forEach((other) => groups.cast(first, other));
    else groups.pinKeys(first);
  }
  // What is only declared, such as `process`, comes from outside.
  if (ts.isVariableDeclaration(node) && node.flags & ts.NodeFlags.Ambient) groups.publish(typeOf(node));
  if (ts.isTypePredicateNode(node) && node.type) groups.cast(typeOf(node.parameterName), typeOf(node.type));
  if (ts.isCallOrNewExpression(node)) {
    // An argument must also meet the constraint of a generic parameter, which its contextual type no longer shows.
    const {
      parameters,
      typeParameters,
      parent: owner,
    } = checker.getResolvedSignature(node).declaration ?? {};
    const isConstrained = (typeParameters ?? owner?.typeParameters)?.some(({ constraint }) => constraint);
    if (isConstrained)
      node.arguments?.forEach((it, i) => parameters[i] && groups.flow(typeOf(it), typeOf(parameters[i])));
  }
  // JSX attributes are never renamed, so neither are the props that receive them.
  if (ts.isJsxAttributes(node)) groups.pinKeys(checker.getContextualType(node) ?? typeOf(node));
  if (ts.isAsExpression(node)) groups.cast(typeOf(node.expression), typeOf(node));
  if (ts.isSpreadAssignment(node)) groups.flow(typeOf(node.expression), typeOf(parent));
  if (!ts.isExpressionNode(node) || ts.isLiteralExpression(node) || parent.expression === node) {
    if (!ts.isReturnStatement(parent) && !ts.isSatisfiesExpression(parent) && !ts.isJsxExpression(parent))
      return;
  }
  // Where there is a choice of values, the compiler may keep just one of their types.
  const isChoice =
    (ts.isConditionalExpression(parent) && parent.condition !== node) ||
    (ts.isBinaryExpression(parent) && CHOICES.has(parent.operatorToken.kind));
  if (isChoice) groups.flow(typeOf(node), typeOf(parent));
  const wanted =
    checker.getContextualType(node, ts.ContextFlags.SkipBindingPatterns) ??
    (ts.isArrayLiteralExpression(parent) ? typeOf(parent).getNumberIndexType() : undefined);
  const isPrimitive = ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike | ts.TypeFlags.StringLike;
  if (wanted && !(wanted.flags & isPrimitive)) groups.flow(typeOf(node), wanted);
}

/**
 * Finds the properties that only the sources know by name.
 * Returns `uses`, the identifiers to rename; `families`, the sets of names that one object may have together;
 * `loners`, the names that an object may lack when they are read; and `kept`, the names that stay.
 */
export function findInternalProperties(checker, sources, entries) {
  const typed = sources.filter((source) => !source.fileName.endsWith('.js'));
  const groups = new PropertyGroups(checker, typed);
  const symbolsOf = new Map();
  const untyped = new Set();
  const strings = new Set();
  const families = [];

  function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isLiteralTypeNode(node)) return;
    if (ts.isJsxAttribute(node)) strings.add(node.name.getText());
    if (ts.isIdentifier(node)) {
      const symbols = propertiesNamedBy(groups, node);
      // A field of a dictionary is as good as a string.
      if (symbols?.length === 0) (isDictionaryField(checker, node) ? strings : untyped).add(node.text);
      if (symbols?.length) symbolsOf.set(node, symbols);
    } else if (ts.isStringLiteralLike(node)) {
      if (node.parent.name === node) untyped.add(node.text);
      else if (mayBeKey(checker, node)) strings.add(node.text);
    } else if (
      ts.isClassLike(node) ||
      ts.isInterfaceDeclaration(node) ||
      ts.isObjectLiteralExpression(node)
    ) {
      families.push(
        checker
          .getTypeAtLocation(node)
          .getProperties()
          .map((symbol) => symbol.name),
      );
      if (ts.isClassLike(node)) families.push(node.members.map((member) => member.name?.text));
    }
    traceFlow(groups, node);
    ts.forEachChild(node, visit);
  }
  for (const source of typed) ts.forEachChild(source, visit);

  for (const entry of entries) {
    for (const alias of checker.getExportsOfModule(checker.getSymbolAtLocation(entry))) {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      if (symbol.flags & ts.SymbolFlags.Type) groups.publish(checker.getDeclaredTypeOfSymbol(symbol));
      if (symbol.flags & ts.SymbolFlags.Value) groups.publish(checker.getTypeOfSymbol(symbol));
    }
  }
  for (const symbols of symbolsOf.values()) groups.join(...symbols);
  // Any class may stand in for an internal interface without saying so.
  const promised = new Map();
  for (const [{ text, parent }, [symbol]] of symbolsOf) {
    if (ts.isMethodSignature(parent) && !groups.published.has(parent)) promised.set(text, symbol);
  }
  for (const [{ text, parent }, [symbol]] of symbolsOf) {
    if (ts.isClassElement(parent) && promised.has(text)) groups.join(symbol, promised.get(text));
  }
  const ownMembers = [...symbolsOf.values()].flat().filter((symbol) => groups.isOwnMember(symbol));
  const ownGroups = new Set(ownMembers.map((symbol) => groups.join(symbol)));
  for (const [{ text }, symbols] of symbolsOf) {
    const isProperty = symbols.some((it) => it.flags & ts.SymbolFlags.ClassMember);
    // The language itself calls `toString`, `toJSON`, `then` and `next`.
    const isBuiltIn = text in Object.prototype || ['toJSON', 'then', 'next'].includes(text);
    if (!isProperty || isBuiltIn || untyped.has(text) || text.length === 1) groups.pin(symbols[0]);
  }
  // Plain data can take paths that its types do not show, so it keeps any name that is kept elsewhere.
  const kept = new Set([...untyped, ...strings]);
  for (const [{ text }, [symbol]] of symbolsOf) if (groups.isPinned(symbol)) kept.add(text);
  for (const [{ text }, [symbol]] of symbolsOf) {
    if (kept.has(text) && !ownGroups.has(groups.join(symbol))) groups.pin(symbol);
  }

  const uses = new Set();
  const loners = new Set();
  for (const [node, symbols] of symbolsOf) {
    if (groups.isPinned(symbols[0])) continue;
    uses.add(node);
    // A spread may bring more than its type shows.
    const isBesideSpread = node.parent.parent.properties?.some(ts.isSpreadAssignment);
    if (isBesideSpread || symbols.some((symbol) => symbol.flags & ts.SymbolFlags.Optional))
      loners.add(node.text);
  }
  return { uses, families, loners, kept };
}
