import { Mutex } from "async-mutex";

const locks = new Map<string, { mutex: Mutex; holders: number }>();

/** Makes work on one key take turns, for steps that call out and so cannot share a transaction. */
export async function withLock<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const lock = locks.get(key) ?? { mutex: new Mutex(), holders: 0 };
  locks.set(key, lock);
  lock.holders += 1;
  try {
    return await lock.mutex.runExclusive(work);
  } finally {
    lock.holders -= 1;
    if (lock.holders === 0) locks.delete(key);
  }
}
