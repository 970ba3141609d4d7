// Sets of equations `pseudo-register = location`, each of which the code further on relies upon.
// They are kept by location, in pages that are copied only when changed, so that blocks share most of theirs.
import type { Location } from '../languages/ltl.ts';
import type { Pseudo } from '../languages/rtl.ts';

const PAGE = 32;
const NONE: readonly Pseudo[] = [];
const BLANK: Page = new Array<readonly Pseudo[]>(PAGE).fill(NONE);

type Page = (readonly Pseudo[])[];

/** What all the sets of one function share. */
export class Directory {
  readonly locations: Location[] = [];
  private readonly numbers = new Map<Location, number>();
  /** Of each pseudo-register: every location that any set has equated it with. */
  readonly homes = new Map<Pseudo, Location[]>();

  numberOf(location: Location): number {
    const known = this.numbers.get(location);
    if (known !== undefined) return known;
    this.numbers.set(location, this.locations.length);
    return this.locations.push(location) - 1;
  }
}

export class Demands {
  private pages: (Page | undefined)[] = [];
  /** The pages that no other set shares. */
  private owned: Page[] = [];

  constructor(private readonly directory: Directory) {}

  at(location: Location): readonly Pseudo[] {
    const number = this.directory.numberOf(location);
    return this.pages[Math.floor(number / PAGE)]?.[number % PAGE] ?? NONE;
  }

  locationsOf(pseudo: Pseudo): Location[] {
    const homes = this.directory.homes.get(pseudo) ?? [];
    return homes.filter((location) => this.at(location).includes(pseudo));
  }

  add(pseudo: Pseudo, location: Location): void {
    const present = this.at(location);
    if (present.includes(pseudo)) return;
    const homes = this.directory.homes.get(pseudo);
    if (!homes) this.directory.homes.set(pseudo, [location]);
    else if (!homes.includes(location)) homes.push(location);
    this.put(location, present.concat(pseudo));
  }

  remove(pseudo: Pseudo, location: Location): void {
    this.put(
      location,
      this.at(location).filter((other) => other !== pseudo),
    );
  }

  /** Adds all of another's, and tells whether any was new. */
  absorb(other: Demands): boolean {
    other.owned = [];
    if (this.pages.length === 0) {
      this.pages = other.pages.slice();
      return this.pages.length > 0;
    }
    let hasGrown = false;
    other.pages.forEach((theirs, index) => {
      const ours = this.pages[index];
      if (!theirs || theirs === ours) return;
      if (!ours) {
        this.pages[index] = theirs;
        hasGrown = true;
        return;
      }
      for (let at = 0; at < PAGE; at++) {
        if (theirs[at] === ours[at]) continue;
        const missing = theirs[at].filter((pseudo) => !ours[at].includes(pseudo));
        if (missing.length === 0) continue;
        const all = ours[at].length === 0 ? theirs[at] : [...ours[at], ...missing];
        this.put(this.directory.locations[index * PAGE + at], all);
        hasGrown = true;
      }
    });
    return hasGrown;
  }

  private put(location: Location, pseudos: readonly Pseudo[]): void {
    const number = this.directory.numberOf(location);
    const index = Math.floor(number / PAGE);
    let page = this.pages[index] ?? BLANK;
    if (!this.owned.includes(page)) this.owned.push((page = this.pages[index] = page.slice()));
    page[number % PAGE] = pseudos.length === 0 ? NONE : pseudos;
  }
}
