import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { BookOpen, FolderTree, House, Moon, Plug, Settings, ShieldAlert, Sun, Workflow } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { Account } from "../access/Account";
import icon from "../icon.svg";
import { SearchBox } from "../search/SearchBox";
import classes from "./Shell.module.css";

const SECTIONS = [
  { label: "Home", href: "/", Icon: House, covers: /^\/(search)?$/ },
  { label: "Browse", href: "/browse", Icon: FolderTree, covers: /^\/(browse|datasets)/ },
  { label: "Glossary", href: "/glossary", Icon: BookOpen, covers: /^\/glossary/ },
  { label: "Sensitive data", href: "/sensitive", Icon: ShieldAlert, covers: /^\/sensitive/ },
  { label: "Sources", href: "/sources", Icon: Plug, covers: /^\/sources/ },
  { label: "Pipelines", href: "/pipelines", Icon: Workflow, covers: /^\/(pipelines|runs)/ },
  { label: "Settings", href: "/settings", Icon: Settings, covers: /^\/settings/ },
];

function SchemeToggle() {
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <ActionIcon
      variant="default"
      size={36}
      aria-label={`Switch to ${other} colours`}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? <Moon /> : <Sun />}
    </ActionIcon>
  );
}

export function Shell({ children }: { children: ReactNode }) {
  const [location] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [location]);
  return (
    <div className={classes.shell}>
      <a href="#content" className={classes.skip}>
        Skip to content
      </a>
      <nav aria-label="Main" className={classes.nav}>
        <Link href="/" className={classes.brand} aria-label="Cairn">
          <img src={icon} alt="" width={22} height={22} />
          <span>Cairn</span>
        </Link>
        {SECTIONS.map(({ label, href, Icon, covers }) => (
          <Link
            key={href}
            href={href}
            title={label}
            aria-label={label}
            className={classes.link}
            aria-current={covers.test(location) ? "page" : undefined}
          >
            <Icon />
            <span>{label}</span>
          </Link>
        ))}
      </nav>
      <header className={classes.header}>
        <SearchBox />
        <SchemeToggle />
        <Account />
      </header>
      <main id="content" tabIndex={-1} className={classes.main}>
        {children}
      </main>
    </div>
  );
}
