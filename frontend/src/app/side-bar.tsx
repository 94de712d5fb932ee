import { Nav, NavGroup, NavItem, PageSidebar, PageSidebarBody } from '@patternfly/react-core';
import { Link, useLocation, useNavigate } from 'react-router';
import { ProjectSwitcher } from '../features/projects/project-switcher';
import { useCurrentProject } from '../features/projects/queries';

const PROJECT_PAGES = [
  { path: 'workbenches', title: 'Workbenches' },
  { path: 'tensorboards', title: 'TensorBoards' },
  { path: 'storage', title: 'Storage' },
  { path: 'members', title: 'Members' },
];

function Item({ to, title }: { to: string; title: string }) {
  const active = useLocation().pathname.startsWith(to);
  return (
    <NavItem isActive={active}>
      <Link to={to}>{title}</Link>
    </NavItem>
  );
}

export function SideBar({ admin }: { admin: boolean }) {
  const project = useCurrentProject();
  const { pathname } = useLocation();
  const navigate = useNavigate();
  const page = PROJECT_PAGES.find(({ path }) => pathname.split('/')[3] === path)?.path ?? 'workbenches';
  return (
    <PageSidebar>
      {project && (
        <PageSidebarBody usePageInsets isFilled={false}>
          <ProjectSwitcher
            current={project}
            onSelect={(name) => void navigate(`/projects/${name}/${page}`)}
          />
        </PageSidebarBody>
      )}
      <PageSidebarBody>
        <Nav aria-label="Pages">
          {project && (
            <NavGroup title="Project">
              {PROJECT_PAGES.map(({ path, title }) => (
                <Item key={path} to={`/projects/${project.name}/${path}`} title={title} />
              ))}
            </NavGroup>
          )}
          {project && (
            <NavGroup title="All projects">
              <Item to="/my-workbenches" title="My workbenches" />
            </NavGroup>
          )}
          {admin && (
            <NavGroup title="Administration">
              <Item to="/admin/overview" title="Overview" />
              <Item to="/admin/projects" title="Projects" />
              <Item to="/admin/images" title="Images" />
              <Item to="/admin/digests" title="Digests" />
              <Item to="/admin/settings" title="Settings" />
              <Item to="/admin/system" title="System" />
            </NavGroup>
          )}
        </Nav>
      </PageSidebarBody>
    </PageSidebar>
  );
}
