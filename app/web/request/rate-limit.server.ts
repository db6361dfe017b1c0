import ipaddr from "ipaddr.js";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { DomainError } from "~/domain/basics/errors";
import { formatCount } from "~/domain/basics/format";

const WINDOW_SECONDS = 15 * 60;

/** Tries in 15 minutes. Those by address sit well above what an office of twenty does. */
const LIMITS = {
  signIn: { address: 300, account: 20 },
  secondFactor: { address: 300, account: 10 },
  passwordCheck: { address: 300, account: 10 },
  signUp: { address: 100, account: 20 },
  accountMail: { address: 100, account: 5 },
  contact: { address: 30, account: 10 },
  checkout: { address: 600, account: 120 },
  ticket: { address: 600, account: 60 },
};

export type Activity = keyof typeof LIMITS;
type Scope = "address" | "account";

interface Who {
  address: string;
  /** A user's id or an e-mail address. */
  account: string;
}

const limiters = new Map<string, RateLimiterMemory>();

function limiter(activity: Activity, scope: Scope): RateLimiterMemory {
  const name = `${activity}:${scope}`;
  const existing =
    limiters.get(name) ??
    new RateLimiterMemory({ points: LIMITS[activity][scope], duration: WINDOW_SECONDS });
  limiters.set(name, existing);
  return existing;
}

/** One IPv6 subscriber holds a whole /64, so that is what counts as an address. */
function network(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
}

async function countTry(activity: Activity, scope: Scope, key: string): Promise<void> {
  try {
    await limiter(activity, scope).consume(key);
  } catch (refused) {
    if (!(refused instanceof RateLimiterRes)) throw refused;
    const wait = formatCount(Math.ceil(refused.msBeforeNext / 60_000), "minute");
    throw new DomainError(`Too many attempts. Please try again in ${wait}.`, {
      code: "rate_limited",
    });
  }
}

/** Counts a try that names no account, as an invalid form does. Throws as `limitRate` does. */
export function limitAddress(activity: Activity, address: string): Promise<void> {
  return countTry(activity, "address", network(address));
}

/** Counts a try, and throws once there have been too many. */
export async function limitRate(activity: Activity, { address, account }: Who): Promise<void> {
  await limitAddress(activity, address);
  await countTry(activity, "account", account);
}

/** For checking a secret: only wrong guesses count against the account. */
export async function limitGuesses<Result>(
  activity: Activity,
  who: Who,
  guess: () => Promise<Result>,
): Promise<Result> {
  await limitRate(activity, who);
  const result = await guess();
  await limiter(activity, "account").reward(who.account);
  return result;
}

/** For a change that asks a signed-in user for their password again. */
export function limitPasswordChecks<Result>(
  { address, user }: { address: string; user: { id: string } },
  change: () => Promise<Result>,
): Promise<Result> {
  return limitGuesses("passwordCheck", { address, account: user.id }, change);
}
