import { answerWith } from "~/platform/isolated-task";
import { UnreadableMail } from "./message";
import { readMessage } from "./read";

answerWith(readMessage, UnreadableMail);
