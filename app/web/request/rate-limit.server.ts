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
  introCallLink: { address: 100, account: 10 },
  checkout: { address: 600, account: 120 },
  discountCode: { address: 300, account: 15 },
  /** In one minute: wrong keys from an address, and requests with one key. */
  api: { address: 20, account: 300, seconds: 60 },
  invoiceLink: { address: 300, account: 120 },
  ticket: { address: 600, account: 60 },
};

export type Activity = keyof typeof LIMITS;
type Scope = "address" | "account";

interface Who {
  address: string;
  /** A user's id or an e-mail address. */
  account: string;
}

export class TooManyTries extends DomainError {
  constructor(readonly waitSeconds: number) {
    const wait = formatCount(Math.ceil(waitSeconds / 60), "minute");
    super(`Too many attempts. Please try again in ${wait}.`, { code: "rate_limited" });
  }
}

const limiters = new Map<string, RateLimiterMemory>();

function limiter(activity: Activity, scope: Scope): RateLimiterMemory {
  const name = `${activity}:${scope}`;
  const limit = LIMITS[activity];
  const duration = "seconds" in limit ? limit.seconds : WINDOW_SECONDS;
  const existing = limiters.get(name) ?? new RateLimiterMemory({ points: limit[scope], duration });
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
    throw new TooManyTries(Math.max(1, Math.ceil(refused.msBeforeNext / 1000)));
  }
}

/** Counts a try that names no account, as an invalid form does. Throws as `limitRate` does. */
export function limitAddress(activity: Activity, address: string): Promise<void> {
  return countTry(activity, "address", network(address));
}

/** Counts a try by an account, wherever it comes from. Throws as `limitRate` does. */
export function limitAccount(activity: Activity, account: string): Promise<void> {
  return countTry(activity, "account", account);
}

/** Counts a try, and throws once there have been too many. */
export async function limitRate(activity: Activity, { address, account }: Who): Promise<void> {
  await limitAddress(activity, address);
  await limitAccount(activity, account);
}

/** For checking a secret: only wrong guesses count against the account. */
export async function limitGuesses<Result>(
  activity: Activity,
  who: Who,
  guess: () => Promise<Result>,
  isWrongGuess: (error: unknown) => boolean = () => true,
): Promise<Result> {
  await limitRate(activity, who);
  const forgive = (): Promise<unknown> => limiter(activity, "account").reward(who.account);
  const result = await guess().catch(async (error: unknown) => {
    if (!isWrongGuess(error)) await forgive();
    throw error;
  });
  await forgive();
  return result;
}

/** For a change that asks a signed-in user for their password again. */
export function limitPasswordChecks<Result>(
  { address, user }: { address: string; user: { id: string } },
  change: () => Promise<Result>,
): Promise<Result> {
  return limitGuesses("passwordCheck", { address, account: user.id }, change);
}
