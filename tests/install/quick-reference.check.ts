import { join } from 'node:path';
import axe from 'axe-core';
import type { Locator } from 'playwright';
import ts from 'typescript';
import { afterAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { compile, ROOT } from '../api/compiler.js';
import { buildStorybook, serve } from './site.js';

const building = buildStorybook('reference');

const entryPoints = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => join(ROOT, 'src', path, 'index.ts'));
const program = compile(entryPoints);
const checker = program.getTypeChecker();
const functions = new Map(
  entryPoints
    .flatMap((path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!))
    .flatMap((it) =>
      checker
        .getTypeOfSymbol(it)
        .getCallSignatures()
        .map((call) => [it.name, call] as const),
    ),
);
const components = [...functions.keys()].filter((name) => /^[A-Z]/.test(name));
const hooks = [...functions.keys()].filter((name) => /^use[A-Z]/.test(name));

/** The props that this library declares for a component. */
function ownProps(name: string): ts.Symbol[] {
  const isOurs = (node: ts.Node) => !node.getSourceFile().fileName.includes('/node_modules/');
  const props = checker.getTypeOfSymbol(functions.get(name)!.parameters[0]).getProperties();
  return props.filter(
    (it) => it.declarations?.some(isOurs) && !it.getJsDocTags().some((tag) => tag.name === 'internal'),
  );
}

const { folder, index } = await building;
const site = await serve(folder);
afterAll(() => site.close());

async function openPage(title: string, width?: number) {
  const entry = index.find((it) => it.type === 'docs' && it.title.split('/').at(-1) === title);
  expect(entry, `a page for ${title} in stories/reference`).toBeDefined();
  const { page, errors } = await site.open(`iframe.html?viewMode=docs&id=${entry!.id}`, width);
  await page.locator('.sbdocs h1').waitFor();
  return { page, errors };
}

/** The text that can be seen in each row. */
const rowsIn = (element: Locator) =>
  element.locator('tbody tr:not(.opened)').evaluateAll((rows) =>
    rows.map((row) => {
      const [name, type, fallback, meaning] = [...row.children].map((cell) =>
        cell.checkVisibility() ? (cell as HTMLElement).innerText : '',
      );
      return { name: name.replace('*', ''), required: name.endsWith('*'), type, fallback, meaning };
    }),
  );

test('the components and hooks of every entry point are found', () => {
  expect(components).toEqual(expect.arrayContaining(['Box', 'Draggable', 'PhysicsStage']));
  expect(hooks).toEqual(expect.arrayContaining(['useBody', 'useOverlaps']));
});

test.for(components)('the page of %s shows its own props and no others', async (component) => {
  const { page, errors } = await openPage(component);
  const rows = await rowsIn(page.locator(`[data-reference="${component}"]`));
  const props = ownProps(component);
  expect(new Set(rows.map(({ name }) => name))).toEqual(new Set(props.map(({ name }) => name)));

  for (const { name, required, type, fallback, meaning } of rows) {
    const prop = props.find((it) => it.name === name)!;
    const comment = ts.displayPartsToString(prop.getDocumentationComment(checker));
    const propType = checker.getTypeOfSymbol(prop);
    const choices = (propType.isUnion() ? propType.types : []).filter((it) => it.isStringLiteral());
    expect.soft(meaning, `the meaning of ${name}`).toMatch(/\w/);
    expect.soft(meaning, `the meaning of ${name}`).not.toMatch(/Default:|`/);
    expect.soft(type, `the type of ${name}`).not.toMatch(/^$|\bany\b|EventMap/);
    for (const { value } of choices) expect.soft(type, `the type of ${name}`).toContain(`'${value}'`);
    expect.soft(fallback !== '', `whether ${name} shows a default`).toBe(comment.includes('Default:'));
    expect.soft(required, `whether ${name} is required`).toBe(!(prop.flags & ts.SymbolFlags.Optional));
  }
  expect(errors).toEqual([]);
});

test("a shape's own props come first, and its own default replaces the shared one", async () => {
  const { page } = await openPage('Plane');
  const rows = await rowsIn(page.locator('[data-reference]'));
  expect(rows.slice(0, 3).map(({ name }) => name)).toEqual(['args', 'infinite', 'position']);
  expect(rows[1]).toMatchObject({ type: 'boolean', fallback: 'false' });
  expect(rows.find(({ name }) => name === 'type')).toMatchObject({
    type: "'dynamic' | 'fixed' | 'kinematic'",
    fallback: "'fixed'",
  });
});

test.for([390, 1280])('at %i px each type of joint has its own props, and a type opens', async (width) => {
  const { page } = await openPage('Joint', width);
  const table = (name: string) => page.getByRole('table', { name, exact: true });
  const namesIn = async (title: string) => (await rowsIn(table(title))).map(({ name }) => name);
  expect(await namesIn('With type="hinge"')).toEqual(['limits', 'motor', 'friction']);
  expect(await namesIn('With type="spring"')).toEqual(['length', 'frequency', 'dampingRatio']);
  expect(await namesIn('Props')).not.toContain('limits');

  await table('With type="hinge"').getByRole('button', { name: 'JointMotor' }).click();
  expect((await rowsIn(table('JointMotor'))).at(-1)).toMatchObject({
    name: 'maxForce',
    fallback: 'no limit',
  });
  const rightEdges = await page
    .locator('[data-reference] *')
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().right));
  expect(Math.max(...rightEdges)).toBeLessThanOrEqual(width);
  await page.evaluate(axe.source);
  expect(await page.evaluate(`axe.run('.reference').then((it) => it.violations)`)).toEqual([]);
});

test('every hook has its meaning and signature, under a heading that the search box finds', async () => {
  const { page } = await openPage('Hooks');
  const headings = index.flatMap(({ anchors = [] }) => anchors.map(({ title }) => title));
  expect(headings).toEqual(expect.arrayContaining(hooks));
  for (const hook of hooks) {
    const [text] = await page.locator(`[data-reference="${hook}"]`).allInnerTexts();
    expect(text).toMatch(new RegExp(`^\\w.*\\s+function ${hook}\\b`));
  }
});

test("the welcome page's links and pictures lead somewhere", async () => {
  const { page, errors } = await openPage('Welcome');
  const links = await page
    .locator('.sbdocs a[href*="path="]')
    .evaluateAll((all) => all.map((it) => it.getAttribute('href')!));
  const targets = links.map((link) => link.split('/').at(-1));
  expect(targets.length).toBeGreaterThan(20);
  expect(index.map(({ id }) => id)).toEqual(expect.arrayContaining(targets));
  await page
    .locator('.sbdocs img')
    .evaluateAll((all) => Promise.all(all.map((it) => (it as HTMLImageElement).decode())));
  expect(errors).toEqual([]);
});
