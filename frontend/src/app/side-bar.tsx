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

function NavLinkItem({ to, title }: { to: string; title: string }) {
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
                <NavLinkItem key={path} to={`/projects/${project.name}/${path}`} title={title} />
              ))}
            </NavGroup>
          )}
          {project && (
            <NavGroup title="All projects">
              <NavLinkItem to="/my-workbenches" title="My workbenches" />
            </NavGroup>
          )}
          {admin && (
            <NavGroup title="Administration">
              <NavLinkItem to="/admin/overview" title="Overview" />
              <NavLinkItem to="/admin/projects" title="Projects" />
              <NavLinkItem to="/admin/images" title="Images" />
              <NavLinkItem to="/admin/digests" title="Digests" />
              <NavLinkItem to="/admin/settings" title="Settings" />
              <NavLinkItem to="/admin/system" title="System" />
            </NavGroup>
          )}
        </Nav>
      </PageSidebarBody>
    </PageSidebar>
  );
}
