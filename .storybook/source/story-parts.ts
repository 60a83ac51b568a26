import ts from 'typescript';

/** The members of an object literal, in order: spreads, and properties with their names. */
export type Members = { name?: string; value: ts.Expression }[];

/** The expressions that say how Storybook shows a story, with those of its file's `meta` filled in. */
export interface StoryParts {
  exportName: string;
  title: string;
  /** Its `render` function, or else its `component`. */
  view: ts.Expression;
  /** The type that `StoryObj<…>` is given, or else the `component`. */
  argsOwner?: ts.TypeNode | ts.Expression;
  args: Members;
  /** `parameters.physics`. */
  physics: Members | false;
}

/** Follows names, `satisfies` and `as` to the expression that makes a value. */
export function valueOf(node: ts.Expression, checker: ts.TypeChecker): ts.Node {
  if (ts.isSatisfiesExpression(node) || ts.isAsExpression(node)) return valueOf(node.expression, checker);
  if (!ts.isIdentifier(node)) return node;
  const declaration = checker.resolveName(node.text, node, ts.SymbolFlags.Value, true)?.valueDeclaration;
  if (declaration && ts.isVariableDeclaration(declaration) && declaration.initializer)
    return valueOf(declaration.initializer, checker);
  return declaration ?? node;
}

export function cannotCopy(node: ts.Node, reason: string): never {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  throw new Error(`${file.fileName}:${line + 1} cannot be shown as an app: ${reason}.`);
}

/** Reads each story of a file. */
export function storiesIn(file: ts.SourceFile, checker: ts.TypeChecker): StoryParts[] {
  function membersOf(node: ts.Expression | undefined): Members {
    if (!node) return [];
    const object = valueOf(node, checker);
    if (!ts.isObjectLiteralExpression(object)) return [{ value: node }];
    return object.properties.flatMap((member): Members => {
      if (ts.isSpreadAssignment(member)) return membersOf(member.expression);
      if (ts.isShorthandPropertyAssignment(member)) return [{ name: member.name.text, value: member.name }];
      if (ts.isPropertyAssignment(member))
        return [{ name: member.name.getText(), value: member.initializer }];
      return cannotCopy(member, 'write this method as a property');
    });
  }

  const get = (node: ts.Expression | undefined, name: string): ts.Expression | undefined =>
    membersOf(node)
      .filter((member) => member.name === name)
      .at(-1)?.value;

  /** A later property replaces an earlier one of its name. */
  function merge(...objects: (ts.Expression | undefined)[]): Members {
    const members = objects.flatMap(membersOf);
    return [...new Map(members.map((member) => [member.name ?? member, member])).values()];
  }

  const meta = file.statements.find(ts.isExportAssignment)!.expression;
  return file.statements
    .filter(ts.isVariableStatement)
    .filter(({ modifiers }) => modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword))
    .map(({ declarationList }): StoryParts => {
      const { name, type, initializer: story } = declarationList.declarations[0];
      const either = (key: string) => get(story, key) ?? get(meta, key);
      const physics = [meta, story].map((it) => get(get(it, 'parameters'), 'physics'));
      const isOff = (node?: ts.Expression) => node?.kind === ts.SyntaxKind.FalseKeyword;
      const typeArgument = type && ts.isTypeReferenceNode(type) ? type.typeArguments?.[0] : undefined;
      for (const key of ['decorators', 'loaders'])
        if (either(key)) cannotCopy(either(key)!, `do the work of its ${key} in its component`);
      return {
        exportName: name.getText(),
        title: (get(meta, 'title') as ts.StringLiteral).text,
        view: either('render') ?? either('component') ?? cannotCopy(name, 'it has no render or component'),
        argsOwner:
          typeArgument && typeArgument.getText() !== `typeof ${meta.getText()}`
            ? typeArgument
            : either('component'),
        args: merge(get(meta, 'args'), get(story, 'args')),
        physics: !isOff(physics[1] ?? physics[0]) && merge(...physics.filter((it) => !isOff(it))),
      };
    });
}
