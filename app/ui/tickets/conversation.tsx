import type { SerializeFrom } from "@remix-run/node";
import clsx from "clsx";
import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { formatBytes } from "~/domain/basics/format";
import type { StoredFile } from "~/domain/tickets/attachments.server";
import type { Post, Thread } from "~/domain/tickets/thread.server";
import { attachmentPath } from "~/domain/tickets/ticket";
import { ButtonLink } from "../kit/button";
import { Time } from "../kit/time";
import { MailOriginNote } from "./mail-origin";

function FileLink({ file }: { file: StoredFile }): ReactNode {
  const path = attachmentPath(file.id);
  return (
    <a
      href={path}
      className="flex max-w-full items-center gap-2.5 rounded-control border bg-white p-1.5 pr-3 text-sm hover:border-ink"
    >
      {file.contentType.startsWith("image/") ? (
        <img
          src={path}
          alt=""
          loading="lazy"
          className="size-10 shrink-0 rounded-md object-cover"
        />
      ) : (
        <span className="grid size-10 shrink-0 place-items-center rounded-md bg-sand">
          <Paperclip className="size-4" />
        </span>
      )}
      <span className="min-w-0">
        <span className="block truncate font-semibold">{file.fileName}</span>
        <span className="block text-xs text-muted">{formatBytes(file.sizeBytes)}</span>
      </span>
    </a>
  );
}

function Message({ post }: { post: SerializeFrom<Post> }): ReactNode {
  return (
    <article
      className={clsx(
        "rounded-card border p-4 sm:p-5",
        post.isStaffReply
          ? "ml-4 rounded-tr-sm border-brand/15 bg-brand-soft sm:ml-10"
          : "mr-4 rounded-tl-sm bg-white sm:mr-10",
      )}
    >
      <div className="mb-2 flex flex-wrap items-center gap-x-2 gap-y-0.5 text-sm">
        <span className="min-w-0 font-semibold">{post.author}</span>
        {post.isStaffReply && (
          <span className="rounded-full bg-ink px-2 py-0.5 text-xs font-semibold text-lime">
            Staff
          </span>
        )}
        <span className="text-muted sm:ml-auto">
          <Time at={post.createdAt} />
        </span>
      </div>
      <p dir="auto" className="whitespace-pre-wrap">
        {post.text}
      </p>
      {post.files.length > 0 && (
        <div className="mt-3 flex flex-wrap gap-2">
          {post.files.map((file) => (
            <FileLink key={file.id} file={file} />
          ))}
        </div>
      )}
      {post.mail && <MailOriginNote mail={post.mail} />}
    </article>
  );
}

function PageLink({ page, children }: { page: number; children: string }): ReactNode {
  return (
    <ButtonLink to={`?page=${page}`} variant="secondary" size="sm" className="justify-self-center">
      {children}
    </ButtonLink>
  );
}

export function Conversation({ thread }: { thread: SerializeFrom<Thread> }): ReactNode {
  const { rows, page, pageCount } = thread.replies;
  return (
    <div role="log" aria-label="Conversation" className="grid grid-cols-1 gap-3">
      <Message post={thread.opening} />
      {page < pageCount && <PageLink page={page + 1}>Earlier Replies</PageLink>}
      {rows.map((post) => (
        <Message key={post.id} post={post} />
      ))}
      {page > 1 && <PageLink page={page - 1}>Later Replies</PageLink>}
    </div>
  );
}
