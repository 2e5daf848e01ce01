import { PARENT_RELATIONS, type Profile } from "../../graph/profile.js";
import type { SourceContext } from "../source.js";
import { isItemId } from "./entity.js";
import type { Answer } from "./entity-api.js";
import { distinctRelations, profileOf } from "./entity-profile.js";

/**
 * Worth flows outwards from the seeds, as in a personalised PageRank, and decides what the budget is spent on.
 * The shares are round numbers that put classes before other neighbours; they were not fitted.
 */
const SEED_WORTH = 1;
const NAMED_WORTH = 0.2;
/** To each parent. */
const PARENT_SHARE = 0.5;
/** To all other objects together. */
const OBJECTS_SHARE = 0.2;
/** To the best known item that points at a target. The tenth gets about half as much. */
const FAN_IN_SHARE = 0.05;
const FAN_IN_HALF_RANK = 10;
/** Three or four steps from a seed. Items below it are not fetched, however much budget is left. */
const MIN_WORTH = 0.002;

/** The items fetched so far, and what those around them are worth. */
export class Harvest {
  private readonly fetched = new Map<string, Profile>();
  private readonly worth = new Map<string, number>();
  private readonly answered = new Set<string>();
  private readonly expanded = new Set<string>();
  private readonly redirects = new Map<string, string>();

  constructor(private readonly context: SourceContext) {}

  get size(): number {
    return this.fetched.size;
  }

  ids(): string[] {
    return [...this.fetched.keys()];
  }

  isNew(id: string): boolean {
    return !this.answered.has(id);
  }

  addSeeds(ids: readonly string[]): void {
    for (const id of ids) this.credit(id, SEED_WORTH);
  }

  addNamesakes(ids: readonly string[]): void {
    for (const [rank, id] of ids.entries()) this.credit(id, NAMED_WORTH / (rank + 1) ** 2);
  }

  /** The root keeps a class with hundreds of seeds among its instances from crowding out all the others. */
  addFanIn(target: string, ids: readonly string[]): void {
    this.expanded.add(target);
    const worth = this.worthOf(target);
    const share = FAN_IN_SHARE * Math.min(worth, Math.sqrt(worth));
    for (const [rank, id] of ids.entries()) this.credit(id, share / (1 + rank / FAN_IN_HALF_RANK));
  }

  addRedirect(from: string, to: string): void {
    this.redirects.set(from, to);
  }

  addAnswer([id, entity]: Answer): void {
    const known = !this.isNew(entity?.id ?? id);
    this.answered.add(id);
    if (!entity) return void this.context.onNote?.("missing item", id);
    if (entity.id !== id) {
      this.context.onNote?.("redirected item", id);
      this.addRedirect(id, entity.id);
      this.credit(entity.id, this.worthOf(id));
      this.answered.add(entity.id);
    }
    const profile = known ? undefined : profileOf(entity, this.context);
    if (!profile) return;
    this.fetched.set(profile.id, profile);
    const worth = Math.min(this.worthOf(profile.id), SEED_WORTH);
    for (const { relation, object } of profile.relations) {
      const share = PARENT_RELATIONS.includes(relation) ? PARENT_SHARE : OBJECTS_SHARE / profile.relations.length;
      this.credit(object, worth * share);
    }
  }

  /** The items still to fetch, the most valuable first. */
  candidates(): string[] {
    return this.ranked(this.worth.keys(), this.answered, MIN_WORTH);
  }

  /** The fetched items that are worth asking what points at them, the most valuable first. */
  targets(): string[] {
    return this.ranked(this.fetched.keys(), this.expanded, MIN_WORTH / FAN_IN_SHARE);
  }

  /** The properties in use, the commonest first. */
  properties(): string[] {
    const uses = new Map<string, number>();
    for (const { relations } of this.fetched.values()) {
      for (const { relation } of relations) uses.set(relation, (uses.get(relation) ?? 0) + 1);
    }
    return [...uses].sort((a, b) => b[1] - a[1]).map(([property]) => property);
  }

  /** In the order fetched, with statements that point at a redirect pointing at its target. */
  *profiles(): Iterable<Profile> {
    for (const profile of this.fetched.values()) {
      const relations = profile.relations.map(({ relation, object }) => ({
        relation,
        object: this.redirects.get(object) ?? object,
      }));
      yield { ...profile, relations: distinctRelations(profile.id, relations) };
    }
  }

  private ranked(ids: Iterable<string>, done: ReadonlySet<string>, minWorth: number): string[] {
    return Array.from(ids, (id) => ({ id, worth: this.worthOf(id) }))
      .filter(({ id, worth }) => worth >= minWorth && !done.has(id))
      .sort((a, b) => b.worth - a.worth)
      .map(({ id }) => id);
  }

  private worthOf(id: string): number {
    return this.worth.get(id) ?? 0;
  }

  private credit(id: string, worth: number): void {
    if (isItemId(id)) this.worth.set(id, this.worthOf(id) + worth);
  }
}
