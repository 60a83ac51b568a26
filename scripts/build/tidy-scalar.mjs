import ts from 'typescript';

const { factory, SyntaxKind } = ts;

const bare = (node) => (ts.isParenthesizedExpression(node) ? bare(node.expression) : node);
const isOperation = (node, ...kinds) =>
  ts.isBinaryExpression(node) && kinds.includes(node.operatorToken.kind);
const isZero = (node) => ts.isNumericLiteral(node) && node.text === '0';

/** `x | 0` where x is whole already. Addresses and counts stay far below 2³¹, so their sums never wrap. */
function withoutCoercion(node) {
  if (!isOperation(node, SyntaxKind.BarToken) || !isZero(node.right)) return node;
  const value = bare(node.left);
  const isWhole =
    !ts.isBinaryExpression(value) || isOperation(value, SyntaxKind.PlusToken, SyntaxKind.MinusToken);
  return isWhole ? node.left : node;
}

/** `x >>> 0` makes an address unsigned, which it is already. */
function withoutUnsignedComparison(node) {
  const {
    LessThanToken,
    GreaterThanToken,
    GreaterThanGreaterThanGreaterThanToken: UnsignedShift,
  } = SyntaxKind;
  const sides = isOperation(node, LessThanToken, GreaterThanToken) ? [node.left, node.right].map(bare) : [];
  const isVariable = (side) =>
    isOperation(side, UnsignedShift) && isZero(side.right) && ts.isIdentifier(side.left);
  if (sides.length === 0 || !sides.every(isVariable)) return node;
  return factory.updateBinaryExpression(node, sides[0].left, node.operatorToken, sides[1].left);
}

/** `x = x + y` is `x += y`. */
function withCompoundAssignment(node) {
  const value = isOperation(node, SyntaxKind.EqualsToken) && ts.isIdentifier(node.left) && bare(node.right);
  if (!value || !isOperation(value, SyntaxKind.PlusToken) || value.left.text !== node.left.text) return node;
  return factory.createBinaryExpression(node.left, SyntaxKind.PlusEqualsToken, value.right);
}

/** `while (1) { if (test) { body; continue; } break; }` is `while (test) { body }`. */
function withTestInHead(node) {
  if (!ts.isWhileStatement(node) || !ts.isNumericLiteral(node.expression)) return node;
  const [branch, exit] = node.statement.statements;
  const isLoop = exit && ts.isBreakStatement(exit) && !exit.label && ts.isIfStatement(branch);
  const body = isLoop && !branch.elseStatement && branch.thenStatement.statements;
  const last = body && body.at(-1);
  if (!last || !ts.isContinueStatement(last) || last.label) return node;
  return factory.createWhileStatement(branch.expression, factory.createBlock(body.slice(0, -1), true));
}

/** Drops the variables that nothing mentions again, such as unused aliases of Math's functions. */
function withoutUnusedVariables(code) {
  const declaration = /^ var (\w+) = .*\n/gm;
  return code.replace(declaration, (line, name) =>
    code.split(new RegExp(`\\b${name}\\b`)).length > 2 ? line : '',
  );
}

/** A single-precision constant in its fewest digits. */
function singleLiteral(value) {
  // Printing a number drops the sign of a zero.
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (short === value && Math.fround(value) === value) return String(value);
    if (Math.fround(short) === Math.fround(value)) return `Math_fround(${short})`;
  }
}

/** Rewrites the body of wasm2js's factory without what only asm.js and a growing memory need. */
export function tidyScalar(body) {
  const code = body
    .replace(/^ function __wasm_memory_\w+\(.*?^ \}\n/gms, '')
    .replace(/^ (memory\.grow|var (env|memory|buffer|HEAP\w+)) = .*\n/gm, '')
    // The memory is lent for each call.
    .replace('{\n', '{\n var HEAP32, HEAPF32, HEAPF64;\n')
    .replace(
      /^ return \{/m,
      '$& use(ints, floats, doubles) { HEAP32 = ints; HEAPF32 = floats; HEAPF64 = doubles; },',
    )
    // Parameters that asm.js would coerce.
    .replaceAll(/^ +(\$\d+) = \1 \| 0;\n/gm, '')
    // Only addresses are read as unsigned.
    .replaceAll('HEAPU32', 'HEAP32')
    .replaceAll(/Math_fround\((-?\.?\d[\d.e+-]*)\)/g, (_, literal) => singleLiteral(Number(literal)))
    .replaceAll(/ - -(?=\d)/g, ' + ')
    // JavaScript evaluates a store's address before its value, so these need no temporaries.
    .replaceAll(
      /\((wasm2js_\w+\$\d) = (.*), (wasm2js_\w+\$\d) = (.*)\), (HEAP\w+)\[\1( .*)\] = \3;/g,
      '$5[($2)$6] = $4;',
    );
  const view = /HEAP(?!F?32|F64)\w+/.exec(code);
  if (view) throw new Error(`The scalar kernel must use only 32-bit words and doubles, but needs ${view}`);
  const source = ts.createSourceFile('scalar.js', withoutUnusedVariables(code), ts.ScriptTarget.Latest, true);
  const tidy = (context) => {
    const visit = (node) => {
      // A temporary that is declared and never used.
      if (ts.isVariableDeclaration(node) && node.name.text.startsWith('wasm2js_')) {
        if (node.parent.parent.parent.getText().split(node.name.text).length === 2) return undefined;
      }
      // A switch compares strictly, so a truth value must become a number first.
      if (ts.isSwitchStatement(node)) return node;
      const visited = ts.visitEachChild(node, visit, context);
      if (ts.isVariableStatement(visited) && visited.declarationList.declarations.length === 0)
        return undefined;
      return withTestInHead(withCompoundAssignment(withoutUnsignedComparison(withoutCoercion(visited))));
    };
    return visit;
  };
  return ts.createPrinter().printFile(ts.transform(source, [tidy]).transformed[0]);
}
