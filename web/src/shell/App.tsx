import { lazy, Suspense } from "react";
import { Route, Switch, useLocation } from "wouter";
import SearchPage from "../search/SearchPage";
import { Loading, NotFound } from "../ui/states";
import { Crash } from "./Crash";
import HomePage from "./HomePage";
import { decodeName } from "./paths";
import { Shell } from "./Shell";

const BrowsePage = lazy(() => import("../catalog/BrowsePage"));
const DatasetPage = lazy(() => import("../dataset/DatasetPage"));
const GlossaryPage = lazy(() => import("../glossary/GlossaryPage"));
const SensitivePage = lazy(() => import("../catalog/SensitivePage"));
const TermPage = lazy(() => import("../glossary/TermPage"));

/** A new first segment must also be listed in the server's `PortalRoutes`. */
function Pages() {
  return (
    <Switch>
      <Route path="/">
        <HomePage />
      </Route>
      <Route path="/search">
        <SearchPage />
      </Route>
      <Route path="/browse/:name?">{({ name }) => <BrowsePage name={decodeName(name ?? "")} />}</Route>
      <Route path="/datasets/:name/:tab?">
        {({ name, tab }) => <DatasetPage key={name} fqn={decodeName(name)} tab={tab} />}
      </Route>
      <Route path="/glossary">
        <GlossaryPage />
      </Route>
      <Route path="/glossary/:name">{({ name }) => <TermPage key={name} name={decodeName(name)} />}</Route>
      <Route path="/sensitive">
        <SensitivePage />
      </Route>
      <Route>
        <NotFound what="such page" />
      </Route>
    </Switch>
  );
}

export function App() {
  const [location] = useLocation();
  return (
    <Shell>
      <Crash location={location}>
        <Suspense fallback={<Loading />}>
          <Pages />
        </Suspense>
      </Crash>
    </Shell>
  );
}
