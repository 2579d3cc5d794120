import { Group } from "@mantine/core";
import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../shell/paths";
import { Row } from "../ui/layout";
import { Detail } from "../ui/text";

export function TermRow({ term, children }: { term: { name: string; definition: string }; children?: ReactNode }) {
  return (
    <Row>
      <Group gap="sm" wrap="nowrap">
        <BookOpen color="var(--muted)" />
        <div>
          <Link href={paths.term(term.name)} style={{ fontWeight: 500 }}>
            {term.name}
          </Link>
          <Detail lines={2}>{term.definition}</Detail>
        </div>
      </Group>
      {children}
    </Row>
  );
}
