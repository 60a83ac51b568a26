export { signedDistance, type SignedDistance } from './distance/signed-distance.js';
