import ts from 'typescript';

/** The `variable.property` accesses in a function, and not in those within it, by kind of variable. */
function accessesIn(checker, body) {
  const found = { onParameters: [], onLocals: [] };
  (function visit(node) {
    if (ts.isFunctionLike(node)) return;
    if (ts.isPropertyAccessExpression(node) && ts.isIdentifier(node.expression)) {
      const variable = checker.getSymbolAtLocation(node.expression)?.valueDeclaration;
      const isOwn = variable && ts.findAncestor(variable, ts.isFunctionLike) === body.parent;
      if (isOwn) found[ts.isParameter(variable) ? 'onParameters' : 'onLocals'].push(node);
    }
    ts.forEachChild(node, visit);
  })(body);
  return found;
}

/**
 * Pairs of names that must not be given the same short one. V8 keeps one inline cache for a name on a function's
 * nth parameter and on its nth local. If it finds a double there and also something else, it boxes the double.
 */
export function findCacheRivals(checker, sources) {
  const isNumber = (access) => checker.getTypeAtLocation(access).flags & ts.TypeFlags.Number;
  const pairs = [];
  function visit(node) {
    if (ts.isFunctionLike(node) && node.body) {
      const { onParameters, onLocals } = accessesIn(checker, node.body);
      for (const a of onParameters) {
        for (const b of onLocals) if (isNumber(a) || isNumber(b)) pairs.push([a.name.text, b.name.text]);
      }
    }
    ts.forEachChild(node, visit);
  }
  sources.forEach(visit);
  return pairs;
}
