import { answerWith, limitGrowth } from "~/platform/isolated-task";
import { DomainError } from "../basics/errors";
import { convertImage } from "./convert.server";
import { MAX_GROWTH_MB } from "./limits";

limitGrowth(MAX_GROWTH_MB);
answerWith(convertImage, DomainError);
