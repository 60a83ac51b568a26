import { createRoot } from 'react-dom/client';
import { WatchedExample } from './watched-example.jsx';

createRoot(document.getElementById('root')).render(<WatchedExample />);
