/** What hulls and meshes have worked out once. It is saved, since a scaled copy's would come out with other bits. */
import { readNonNegative, readPositive, readQuaternion, readVector } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';

export type Measures = Pick<Shape, 'volume' | 'mass' | 'innerRadius' | 'outerRadius'>;

export function measuresOf({ volume, mass, innerRadius, outerRadius }: Measures): Measures {
  const { center, moments, axes, weighedVolume } = mass;
  return { volume, mass: { center, moments, axes, weighedVolume }, innerRadius, outerRadius };
}

export function readMeasures({ volume, mass, innerRadius, outerRadius }: Measures): Measures {
  return {
    volume: readNonNegative('volume', volume),
    mass: {
      center: readVector('center', mass.center, new Vec3()),
      moments: readVector('moments', mass.moments, new Vec3()),
      axes: readQuaternion('axes', mass.axes, new Quat()),
      weighedVolume: readPositive('weighedVolume', mass.weighedVolume),
    },
    innerRadius: readNonNegative('innerRadius', innerRadius),
    outerRadius: readPositive('outerRadius', outerRadius),
  };
}
