import { nameAmong, type NamedService } from "~/domain/catalog/services";
import { useRoot } from "./use-root";

/** Names any service, archived or not, on a page for someone who is signed in. */
export function useServiceName(): (id: string) => string {
  const { services } = useRoot();
  return (id) => nameAmong(services, id);
}

/** The services that a form may offer for something new. */
export function useActiveServices(): NamedService[] {
  return useRoot().services.filter(({ isArchived }) => !isArchived);
}
