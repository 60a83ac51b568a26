import { format } from 'prettier';
import { storyNameFromExport, toId } from 'storybook/internal/csf';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };
import { PRIVATE_FILES, programOf, sheetsOf } from './modules.js';
import { OneFile } from './one-file.js';
import { type Members, storiesIn, type StoryParts, valueOf } from './story-parts.js';
import { stylesFor } from './styles.js';

const STAGE = 'react-three-bodies/storybook';

const PRIVATE_NOTE = `//
// This story looks inside the engine, by
// paths that any release may change, and
// whose types are not published. Hence:
// @ts-nocheck
`;

/** In lines that fit the panel at its usual width. */
function instructions(packages: string[]): string {
  const needsDrei = packages.includes(STAGE) || packages.includes('@react-three/drei');
  return `// A whole app in one file. To run it:
//
// npm create vite my-app -- -t react-ts
// cd my-app
// npm i three @types/three
// npm i @react-three/fiber${needsDrei ? ' @react-three/drei' : ''}
// npm i ../${manifest.name}-${manifest.version}.tgz
//
// \`npm pack\` makes that file, in a clone.
// Paste this over src/App.tsx, empty
// src/index.css, and \`npm run dev\`.
// Or render its <App /> in your own app.
// The scene and <App> are at the end.
`;
}

/** The nodes of a story that its app is written from. */
function plan({ view, argsOwner, args, physics }: StoryParts, checker: ts.TypeChecker) {
  const isFunction = (node: ts.Expression) => ts.isFunctionLike(valueOf(node, checker));
  // An app has no controls to restart on.
  const stage = physics && physics.filter(({ name }) => name !== 'restartOnArgs');
  const followArgs = (stage || []).map(({ value }) => value).filter(isFunction);
  const viewTakesArgs = args.length > 0 && !(ts.isFunctionLike(view) && view.parameters.length === 0);
  const usedArgs = viewTakesArgs || followArgs.length > 0 ? args : [];
  const owner = usedArgs.length > 0 ? argsOwner : undefined;
  const roots = [
    view,
    ...[...usedArgs, ...(stage || [])].map(({ value }) => value),
    ...(owner ? [owner] : []),
  ];
  return { view, viewTakesArgs, args: usedArgs, owner, stage, followArgs, roots };
}

/** What Storybook does for a story, as plain code: its args, its stage and the `App` that mounts it. */
function mounting(story: ReturnType<typeof plan>, joined: OneFile, styles: string): string {
  const { view, viewTakesArgs, owner, stage, followArgs } = story;
  const [args, css, App] = ['args', 'styles', 'App'].map((name) => joined.declare(name));
  const fromReact = (type: string) => joined.import(type, 'react', true);
  const field = ({ name, value }: Members[0]) => (name ? `${name}: ` : '...') + joined.textOf(value);
  const attribute = ({ name, value }: Members[0]) => {
    const text = followArgs.includes(value) ? `(${joined.textOf(value)})(${args})` : joined.textOf(value);
    return name ? `${name}={${text}}` : `{...${text}}`;
  };
  const argsType = (node: ts.Node) => {
    if (ts.isTypeNode(node) && !ts.isTypeQueryNode(node)) return joined.textOf(node);
    return `${fromReact('ComponentProps')}<${ts.isTypeNode(node) ? '' : 'typeof '}${joined.textOf(node)}>`;
  };

  const parts: string[] = [];
  if (story.args.length > 0) {
    const check = owner ? ` satisfies Partial<${argsType(owner)}>` : '';
    parts.push(`// The story's controls.\nconst ${args} = { ${story.args.map(field).join(', ')} }${check};`);
  }
  const View =
    ts.isIdentifier(view) && /^[A-Z]/.test(view.text) ? joined.textOf(view) : joined.declare('Story');
  if (View !== joined.textOf(view)) {
    const type = viewTakesArgs ? `: ${fromReact('FC')}<typeof ${args}>` : '';
    parts.push(`const ${View}${type} = ${joined.textOf(view)};`);
  }

  let page = `<${View} ${viewTakesArgs ? `{...${args}}` : ''} />`;
  let note = '';
  if (stage) {
    const Stage = joined.import('PhysicsStage', STAGE);
    page = `<div style={{ height: '100vh' }}><${Stage} ${stage.map(attribute).join(' ')}>${page}</${Stage}></div>`;
    note = `// <${Stage}> is a <Canvas> and a <World>, with a camera, light and toolbar. It needs no Storybook.
      // The scene runs as well in a <Canvas> and <World> of your own.\n`;
  }
  parts.push(`${note}export default function ${App}() { return <><style>{${css}}</style>${page}</>; }`);
  parts.push(`const ${css} = \`\n${styles.replace(/[\\`]|\$\{/g, '\\$&')}\n\`;`);
  return parts.join('\n\n');
}

async function appOf(parts: StoryParts, program: ts.Program): Promise<string> {
  const tidy = (code: string) => format(code, { ...manifest.prettier, parser: 'babel-ts' });
  const story = plan(parts, program.getTypeChecker());
  const joined = new OneFile(program, story.roots);
  const body = joined.body();
  const styles = stylesFor(body + story.view.getText(), [...joined.files, story.view.getSourceFile()]);
  const end = await tidy(mounting(story, joined, styles));
  const isPrivate = joined.packages.some((name) => name.startsWith(PRIVATE_FILES));
  const head = instructions(joined.packages) + (isPrivate ? PRIVATE_NOTE : '');
  return [head, await tidy(joined.imports()), `${body}\n`, `// ── The app\n\n${end}`].join('\n');
}

/** Each story of a file as one module whose default export shows it, by the story's id, and the files that went in. */
export async function appsOf(storyFile: string): Promise<{ apps: Record<string, string>; files: string[] }> {
  const program = programOf(storyFile);
  const apps: Record<string, string> = {};
  for (const story of storiesIn(program.getSourceFile(storyFile)!, program.getTypeChecker()))
    apps[toId(story.title, storyNameFromExport(story.exportName))] = await appOf(story, program);
  return { apps, files: program.getSourceFiles().flatMap((file) => [file.fileName, ...sheetsOf(file)]) };
}
