// Builders for the built-in Kubernetes objects that tests create.
const RBAC = 'rbac.authorization.k8s.io';

export const roleBinding = (namespace, name, role, users, roleKind = 'ClusterRole') => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'RoleBinding',
  metadata: { namespace, name },
  roleRef: { apiGroup: RBAC, kind: roleKind, name: role },
  subjects: users.map((user) => ({ apiGroup: RBAC, kind: 'User', name: user })),
});
