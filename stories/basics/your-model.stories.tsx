import { useFrame } from '@react-three/fiber';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { type DragEvent, useCallback, useEffect, useRef, useState } from 'react';
import { Body, Box, type ColliderKind, Grabbable, type Shape, Sphere } from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Vector3 } from 'three';
import { Hint } from '../look/hint.js';
import { accent, palette } from '../look/palette.js';
import { dispose, type Model, mug, readModel } from './your-model/models.js';
import { type Fit, KINDS, useFits } from './your-model/use-fits.js';
import { Wireframe } from './your-model/wireframe.js';
import './your-model/your-model.css';

const ABOUT: Record<ColliderKind, string> = {
  box: 'One box around everything.',
  sphere: 'One sphere around everything.',
  hull: 'The exact convex hull. It fills every hollow.',
  auto: 'A primitive or a simplified hull for each mesh.',
  mesh: 'The triangles themselves. Such a body cannot fall, so balls fall on it.',
  parts: 'Several hulls that follow the hollows.',
};

function contentsOf(shape: Shape): string {
  if (shape.kind === 'compound')
    return shape.parts.length > 1 ? `${shape.parts.length} parts` : contentsOf(shape.parts[0].shape);
  if (shape.kind === 'mesh') return shape.closed ? 'solid' : 'surface';
  return shape.kind === 'hull' ? `${(shape.points.length / 3).toLocaleString('en')} points` : shape.kind;
}

function timeOf(milliseconds: number): string {
  return milliseconds < 999 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1e3).toFixed(1)} s`;
}

function sizeOf({ length }: Uint8Array): string {
  if (length < 1e3) return `${length} B`;
  return length < 1e6 ? `${Math.round(length / 1e3)} kB` : `${(length / 1e6).toFixed(1)} MB`;
}

function download(name: string, bytes: Uint8Array) {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The model falls on to the floor, or, as a mesh, stands on it under a few balls. Without a shape it only stands. */
function Drop({ model, shape, isFixed }: { model: Model; shape?: Shape; isFixed: boolean }) {
  const { object, bounds, size } = model;
  const centre = bounds.getCenter(new Vector3());
  const height = bounds.max.y - bounds.min.y;
  const falls = shape && !isFixed;
  const drawn = <primitive object={object} />;
  return (
    <Grabbable>
      <group position={[0, falls ? 1.2 * size : height / 2, 0]} rotation={falls ? [0.2, 0, 0.15] : [0, 0, 0]}>
        {shape ? (
          <Body
            type={isFixed ? 'fixed' : 'dynamic'}
            shape={shape}
            position={centre.negate()}
            angularDamping={0.5}
          >
            {drawn}
          </Body>
        ) : (
          <group position={centre.negate()}>{drawn}</group>
        )}
      </group>
      {shape &&
        isFixed &&
        Array.from({ length: 12 }, (_, i) => (
          <Sphere
            key={i}
            args={[0.07 * size]}
            position={[
              0.03 * i * size * Math.cos(2.4 * i),
              height + (0.2 + 0.12 * i) * size,
              0.03 * i * size * Math.sin(2.4 * i),
            ]}
            linearDamping={1.5}
            rollingFriction={0.3}
            castShadow
          >
            <meshStandardMaterial color={accent(i)} />
          </Sphere>
        ))}
    </Grabbable>
  );
}

function OnFrame({ run }: { run: () => void }) {
  useFrame(run);
  return null;
}

function Figures({ fit }: { fit?: Fit | Error }) {
  if (!fit || fit instanceof Error) return <td colSpan={3}>{fit ? 'Cannot be fitted' : '…'}</td>;
  return (
    <>
      <td>{contentsOf(fit.shape)}</td>
      <td>
        <time dateTime={`PT${(fit.milliseconds / 1e3).toFixed(3)}S`}>{timeOf(fit.milliseconds)}</time>
      </td>
      <td>{sizeOf(fit.bytes)}</td>
    </>
  );
}

function Workbench() {
  const [model, setModel] = useState(mug);
  // Fitting waits for the model's first picture, whose cost would otherwise count as the first collider's.
  const [shown, setShown] = useState<Model>();
  const [kind, setKind] = useState<ColliderKind>('parts');
  const [drops, setDrops] = useState(0);
  const [problem, setProblem] = useState<string>();
  const [isDropping, setDropping] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const bar = useRef<HTMLProgressElement>(null);
  const latest = useRef<File[]>(null);
  const fits = useFits(
    shown === model ? model : undefined,
    useCallback((share) => bar.current?.setAttribute('value', `${share}`), []),
  );
  useEffect(() => () => dispose(model), [model]);

  async function open(files: File[]) {
    if (!files.length) return;
    latest.current = files;
    const result = await readModel(files).catch((error) => String(error?.message ?? error));
    if (latest.current !== files) return;
    setProblem(typeof result === 'string' ? `Cannot open ${files[0].name}. ${result}` : undefined);
    if (typeof result !== 'string') setModel(result);
  }
  function onDrag(event: DragEvent) {
    event.preventDefault();
    setDropping(event.type === 'dragover');
    if (event.type === 'drop') void open([...event.dataTransfer.files]);
  }

  const chosen = fits[kind];
  const fit = chosen instanceof Error ? undefined : chosen;
  const next = KINDS.find((each) => !fits[each]);
  const { size } = model;
  return (
    <div
      className="your-model"
      data-dropping={isDropping}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <main>
        {/* A file's units are unknown, so every model falls as if it were a metre long. */}
        <PhysicsStage
          sceneKey={`${model.object.id} ${kind} ${Boolean(fit)} ${drops}`}
          world={{ unitsPerMeter: size }}
          camera={{ position: [1.6 * size, 2.2 * size, 3.2 * size], target: [0, 0.55 * size, 0] }}
          canvas={{ frameloop: 'demand' }}
          toolbar={false}
        >
          <Box type="fixed" args={[600 * size, size, 600 * size]} position={[0, -size / 2, 0]} receiveShadow>
            <shadowMaterial color={palette.ink} opacity={0.18} depthWrite={false} />
          </Box>
          {shown !== model && <OnFrame run={() => setShown(model)} />}
          <Drop model={model} shape={fit?.shape} isFixed={kind === 'mesh'} />
          {fit && <Wireframe shape={fit.shape} triangles={model.triangles} />}
          {fit && (
            <Hint text={kind === 'mesh' ? 'Drag a ball to pick it up' : 'Drag the model to pick it up'} />
          )}
        </PhysicsStage>
      </main>
      <aside>
        <button className="button" onClick={() => picker.current!.click()}>
          Open a model
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void open([...currentTarget.files!]);
            currentTarget.value = '';
          }}
        />
        <p>Or drop a .glb on this page, or a .gltf with its files. It stays on your computer.</p>
        {problem && <p role="alert">{problem}</p>}
        <p role="status">
          <b>{model.name}</b>, {model.triangles.toLocaleString('en')} triangles:{' '}
          {next ? `fitting ${next}…` : 'all fitted'}
        </p>
        <progress ref={bar} aria-label="Fitting" />
        <table>
          <thead>
            <tr>
              <th>Collider</th>
              <th style={{ width: '34%' }}>Shape</th>
              <th>Time</th>
              <th style={{ width: '19%' }}>Saved</th>
            </tr>
          </thead>
          <tbody>
            {KINDS.map((each) => (
              <tr key={each}>
                <th scope="row">
                  <button className="button" aria-pressed={each === kind} onClick={() => setKind(each)}>
                    {each}
                  </button>
                </th>
                <Figures fit={fits[each]} />
              </tr>
            ))}
          </tbody>
        </table>
        <div className="actions">
          <button className="button" disabled={!fit} onClick={() => setDrops(drops + 1)}>
            Drop again
          </button>
          <button
            className="button"
            disabled={!fit}
            onClick={() => download(`${model.name}.${kind}.shape`, fit!.bytes)}
          >
            Download shape
          </button>
        </div>
        {chosen instanceof Error ? <p role="alert">{chosen.message}</p> : <p>{ABOUT[kind]}</p>}
      </aside>
    </div>
  );
}

export default {
  title: 'Basics/Your model',
  component: Workbench,
  parameters: {
    physics: false,
    screenshot: { step: 'settled' },
  },
} satisfies Meta<typeof Workbench>;

/** Fits every kind of collider to a glTF file while the page runs on. `loadShape` opens what it downloads. */
export const YourModel: StoryObj = {
  name: 'Your model',
  // So that a screenshot shows the result.
  play: async ({ canvas }) => void (await canvas.findByText(/all fitted/, {}, { timeout: 120_000 })),
};
