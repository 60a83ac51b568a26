import ts from 'typescript';

const { Any, Unknown, Never, NonPrimitive, Object: ObjectType, Instantiable } = ts.TypeFlags;

const isMarkedInternal = (node) => ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal');
const isClassMember = (node) => ts.isClassLike(node.parent) || ts.isParameter(node);
const isHidden = (node) =>
  isMarkedInternal(node) ||
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;

/** Returns a test that is true the first time it sees each pair. */
function firstTimes() {
  const seen = new Map();
  return (first, second) => {
    if (!seen.has(first)) seen.set(first, new Set());
    return !seen.get(first).has(second) && Boolean(seen.get(first).add(second));
  };
}

/**
 * Sorts property declarations into groups that must share a name, because values of one type are used as
 * another. A group is pinned to its name if anything outside the sources may know any of its members.
 */
export class PropertyGroups {
  /** The declarations that the published types show. */
  published = new Set();
  #parents = new Map();
  #pinned = new Set();
  #isNew = firstTimes();

  constructor(checker, sources) {
    this.checker = checker;
    this.sources = new Set(sources);
  }

  #root(declaration) {
    const parent = this.#parents.get(declaration);
    return parent ? this.#root(parent) : declaration;
  }

  /** Puts the symbols' declarations in one group, and returns its root. */
  join(...symbols) {
    const declarations = symbols.flatMap((symbol) => symbol.declarations ?? []);
    if (declarations.length === 0) return undefined;
    const root = this.#root(declarations[0]);
    for (const declaration of declarations) {
      const other = this.#root(declaration);
      if (other !== root) this.#parents.set(other, root);
      if (this.#pinned.has(other) || !this.#isOurs(declaration)) this.#pinned.add(root);
    }
    // The keys of a Record, for one, are declared nowhere.
    if (symbols.some((symbol) => !symbol.declarations?.length)) this.#pinned.add(root);
    return root;
  }

  pin(symbol) {
    this.#pinned.add(this.join(symbol));
  }

  isPinned(symbol) {
    const root = this.join(symbol);
    return !root || this.#pinned.has(root);
  }

  /** Whether it is declared as a class's member or as `@internal`, which no object from outside can have. */
  isOwnMember({ declarations = [] }) {
    return declarations.some((node) => this.#isOurs(node) && (isClassMember(node) || isMarkedInternal(node)));
  }

  #isOurs(declaration) {
    return this.sources.has(declaration.getSourceFile()) && !ts.isJsxAttribute(declaration);
  }

  #isForeign(type) {
    return !type.isTypeParameter() && type.symbol?.declarations?.every((node) => !this.#isOurs(node));
  }

  /** The object types that a value of this type may have. */
  objectsIn(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap((member) => this.objectsIn(member));
    if (type.flags & ObjectType) return [type];
    const constraint = type.flags & Instantiable && this.checker.getBaseConstraintOfType(type);
    return constraint && constraint !== type ? this.objectsIn(constraint) : [];
  }

  #argumentsOf(type) {
    const isReference = type.objectFlags & ts.ObjectFlags.Reference;
    return isReference ? this.checker.getTypeArguments(type) : (type.aliasTypeArguments ?? []);
  }

  /** Pins the properties whose names the program reads or lists as strings: those that `key` allows, or all. */
  pinKeys(type, key) {
    const { checker } = this;
    const allowed = key && (checker.getBaseConstraintOfType(key) ?? key);
    if (allowed?.flags & ts.TypeFlags.NumberLike) return;
    for (const symbol of this.objectsIn(type).flatMap((object) => object.getProperties())) {
      if (!key || checker.isTypeAssignableTo(checker.getStringLiteralType(symbol.name), allowed))
        this.pin(symbol);
    }
  }

  /** Pins all that the published types show of a type, and of the types that it leads to. */
  publish(type) {
    for (const object of this.objectsIn(type)) {
      if (!this.#isNew('published', object)) continue;
      const next = [...this.#argumentsOf(object)];
      const isMapped = object.objectFlags & ts.ObjectFlags.Mapped;
      if (this.#isForeign(object) && !isMapped) {
        next.forEach((inner) => this.publish(inner));
        continue;
      }
      for (const symbol of object.getProperties()) {
        if (!symbol.declarations?.some((node) => this.#isOurs(node) && !isHidden(node))) continue;
        this.pin(symbol);
        for (const node of symbol.declarations) this.published.add(node);
        next.push(this.checker.getTypeOfSymbol(symbol));
      }
      for (const signature of [...object.getCallSignatures(), ...object.getConstructSignatures()]) {
        next.push(signature.getReturnType(), ...(signature.typeParameters ?? []));
        next.push(...signature.parameters.map((symbol) => this.checker.getTypeOfSymbol(symbol)));
      }
      next.push(...this.checker.getIndexInfosOfType(object).map((index) => index.type));
      next.forEach((inner) => this.publish(inner));
    }
  }

  /** Plain data that goes to or comes from code without types keeps its names. */
  #escape(type) {
    for (const object of this.objectsIn(type)) {
      if (!this.#isNew('escaped', object)) continue;
      this.#argumentsOf(object).forEach((inner) => this.#escape(inner));
      if (this.#isForeign(object) && !(object.objectFlags & ts.ObjectFlags.Mapped)) continue;
      for (const symbol of object.getProperties()) {
        if (this.isOwnMember(symbol) || !symbol.declarations?.some((node) => this.#isOurs(node))) continue;
        this.pin(symbol);
        this.#escape(this.checker.getTypeOfSymbol(symbol));
      }
    }
  }

  /** Notes that a value of type `source` is used as a `target`. */
  flow(source, target) {
    if (source === target || !this.#isNew(source, target)) return;
    if (target.flags & (Any | Unknown | NonPrimitive | Never)) return this.#escape(source);
    if (source.flags & (Any | Unknown | NonPrimitive)) return this.#escape(target);
    for (const from of this.objectsIn(source)) {
      for (const to of this.objectsIn(target)) if (from !== to) this.#flowObject(from, to);
    }
  }

  /** A cast may also claim properties that the compiler has never seen set, such as three's `isMesh`. */
  cast(source, target) {
    this.flow(source, target);
    const known = this.objectsIn(source);
    for (const symbol of this.objectsIn(target).flatMap((object) => object.getProperties())) {
      const isKnown = known.some((object) => object.getProperty(symbol.name));
      if (!isKnown && !this.isOwnMember(symbol)) this.pin(symbol);
    }
  }

  #flowObject(from, to) {
    const { checker } = this;
    const typeOf = (symbol) => checker.getTypeOfSymbol(symbol);
    const isMapped = (from.objectFlags | to.objectFlags) & ts.ObjectFlags.Mapped;
    const isList = (type) => checker.isArrayType(type) || checker.isTupleType(type);
    const areForeign = [from, to].every((type) => isList(type) || this.#isForeign(type));
    const isCallable = to.getCallSignatures().length > 0;
    if (areForeign && !isMapped && !isCallable) {
      // Containers: what the one holds may be anything that the other does.
      for (const held of this.#argumentsOf(from)) this.#argumentsOf(to).forEach((it) => this.flow(held, it));
      return;
    }
    const index = to.getStringIndexType();
    for (const symbol of from.getProperties()) {
      const match = to.getProperty(symbol.name);
      if (match) this.join(symbol, match);
      else if (index) this.pin(symbol);
      const isOurs = [symbol, match].some((it) => it?.declarations?.some((node) => this.#isOurs(node)));
      if (isOurs && (match || index)) this.flow(typeOf(symbol), match ? typeOf(match) : index);
    }
    if (from.getStringIndexType()) this.pinKeys(to);
    for (const given of from.getCallSignatures()) {
      for (const wanted of to.getCallSignatures()) {
        this.flow(given.getReturnType(), wanted.getReturnType());
        given.parameters.forEach((symbol, i) =>
          this.flow(wanted.getTypeParameterAtPosition(i), typeOf(symbol)),
        );
      }
    }
  }
}
