import { join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { compile, ROOT } from './compiler.js';

const ENTRIES = ['src/engine/index.ts', 'src/index.ts', 'src/storybook/index.ts'].map((it) => join(ROOT, it));
/** The comment on their vector or quaternion says all that there is to say. */
const COORDINATES = ['x', 'y', 'z', 'w'];
const program = compile(ENTRIES);
const checker = program.getTypeChecker();

const [engine, main, storybook] = ENTRIES.map((path) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!)
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)),
);

const isValue = (symbol: ts.Symbol): boolean => Boolean(symbol.flags & ts.SymbolFlags.Value);
const isOurs = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(join(ROOT, 'src'));
const isInternal = (node: ts.Node): boolean =>
  ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal');

function listing(title: string, symbols: ts.Symbol[]): string {
  const lines = symbols.map((symbol) => `${isValue(symbol) ? 'value' : 'type'} ${symbol.name}`);
  return `# ${title}\n${lines.sort().join('\n')}\n`;
}

/** The published members that our sources give a type, inherited ones too. */
function membersOf(type: ts.Type): ts.Symbol[] {
  if (type.isUnion()) return type.types.flatMap(membersOf);
  return type.getProperties().filter(({ declarations }) => {
    return declarations?.every((node) => isOurs(node) && !isInternal(node));
  });
}

test('the public names are those in public-names.txt', async () => {
  expect(engine.filter((symbol) => !main.includes(symbol)).map(({ name }) => name)).toEqual([]);
  const beyondEngine = main.filter((symbol) => !engine.includes(symbol));
  const text = [
    listing('react-three-bodies/engine', engine),
    listing('react-three-bodies: all of the above, and', beyondEngine),
    listing('react-three-bodies/storybook', storybook),
  ].join('\n');
  // Each name is a promise to users. To change the list on purpose, run this test with --update.
  await expect(text).toMatchFileSnapshot('public-names.txt');
});

test('every public name, and every member of a public type, has a doc comment', () => {
  const names = [...main, ...storybook];
  const members = names
    .filter((symbol) => !isValue(symbol))
    .flatMap((symbol) => membersOf(checker.getDeclaredTypeOfSymbol(symbol)));
  expect(members.map(({ name }) => name)).toContain('friction');

  const bare = [...names, ...members]
    .filter((symbol) => !COORDINATES.includes(symbol.name))
    .filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
    .map(({ name, declarations }) => {
      const file = declarations![0].getSourceFile();
      const { line } = file.getLineAndCharacterOfPosition(declarations![0].getStart());
      return `${relative(ROOT, file.fileName)}:${line + 1} ${name}`;
    });
  expect([...new Set(bare)]).toEqual([]);
});
