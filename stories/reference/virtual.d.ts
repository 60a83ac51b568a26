declare module 'virtual:reference' {
  // A declaration of a module cannot have a relative import statement.
  // eslint-disable-next-line no-restricted-syntax
  const reference: import('./model.js').Reference;
  export default reference;
}
