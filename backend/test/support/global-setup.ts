export { launchShared as default } from './launch';
