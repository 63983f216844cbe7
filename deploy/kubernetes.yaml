# Workers, the sink and the dashboard, for a Kafka that you already run. Set the broker and the
# image, put a KB on the claim streamlink-kb, and create the Secret streamlink with the key `token`.
apiVersion: v1
kind: ConfigMap
metadata:
  name: streamlink
data:
  STREAMLINK_BROKER: kafka:9092
  STREAMLINK_KB: /kb
---
# One writer (`kb build`), many readers. Workers switch to a rebuilt KB by themselves.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: streamlink-kb
spec:
  accessModes: [ReadWriteMany]
  resources:
    # A build of enwiki wants three times its download free, beside the KB that it replaces.
    requests: {storage: 200Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: streamlink-worker
spec:
  clusterIP: None
  publishNotReadyAddresses: true # Prometheus should see a worker that is stuck
  selector: {app: streamlink-worker}
  ports:
    - {name: http, port: 8080}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: streamlink-worker
spec:
  serviceName: streamlink-worker
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: streamlink-worker}
  template:
    metadata:
      labels: {app: streamlink-worker}
    spec:
      enableServiceLinks: false # they would set STREAMLINK_* variables, which are options
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: streamlink-news:0.1.0
          args: [worker, --include-text, --state, /state/memory, --host, 0.0.0.0, --port, "8080"]
          envFrom:
            - configMapRef: {name: streamlink}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe: # fails for a worker that is stuck, never for a Kafka outage
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe: # also fails while Kafka is down
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 2Gi} # the KB's pages count too
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: kb, mountPath: /kb, readOnly: true}
            - {name: state, mountPath: /state}
      volumes:
        - name: kb
          persistentVolumeClaim: {claimName: streamlink-kb, readOnly: true}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
# SQLite needs its writer and its readers on one machine, so the sink is in the dashboard's pod.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: streamlink-database
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 50Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: streamlink-dashboard
spec:
  selector: {app: streamlink-dashboard}
  ports:
    - {name: http, port: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: streamlink-dashboard
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: streamlink-dashboard}
  template:
    metadata:
      labels: {app: streamlink-dashboard}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sink
          image: streamlink-news:0.1.0
          args: [sink, --db, /database/news.db]
          env:
            # After a withdrawal the sink rewrites the file, by way of a copy as large as it.
            - {name: SQLITE_TMPDIR, value: /database}
          envFrom:
            - configMapRef: {name: streamlink}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: database, mountPath: /database}
        - name: dashboard
          image: streamlink-news:0.1.0
          args:
            [serve, --db, /database/news.db,
             --host, 0.0.0.0, --port, "8080", --token-file, /run/secrets/streamlink/token]
          envFrom:
            - configMapRef: {name: streamlink}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: 250m, memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: kb, mountPath: /kb, readOnly: true}
            - {name: token, mountPath: /run/secrets/streamlink, readOnly: true}
            - {name: database, mountPath: /database}
      volumes:
        - name: database
          persistentVolumeClaim: {claimName: streamlink-database}
        - name: kb
          persistentVolumeClaim: {claimName: streamlink-kb, readOnly: true}
        - name: token
          secret: {secretName: streamlink}
