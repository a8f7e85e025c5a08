import { serve } from '../../worker/serve';
import { Navigation } from './simulation';

serve(() => new Navigation());
